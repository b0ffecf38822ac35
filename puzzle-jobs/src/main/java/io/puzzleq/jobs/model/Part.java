package io.puzzleq.jobs.model;

import org.jspecify.annotations.Nullable;

/**
 * Makes a job the k-th of n shares of a sample or a search.
 *
 * @param k from 0
 * @param whole the same for all parts of one job: its place in the input and its hash, or the hash alone
 */
public record Part(int k, int n, @Nullable String whole) {
    public static final int MAX_PARTS = 1_000_000_000;

    /** In a part's ok result, this field names the way in which the work was shared. */
    public static final ResultField SCHEME = new ResultField("scheme");

    /** In a part's ok result, this field hashes what was solved. Unlike {@code whole}, it changes with an edit or a flag. */
    public static final ResultField DIGEST = new ResultField("digest");

    /** In a merged result, this field says how many parts it lacks, if any. */
    public static final ResultField MISSING = new ResultField("missingParts").optional();

    /** Where this part starts among so many items. The first {@code count % n} parts have one more than the rest. */
    public long firstOf(long count) {
        return count / n * k + Math.min(k, count % n);
    }

    /** How many of so many items this part has. */
    public long shareOf(long count) {
        return count / n + (k < count % n ? 1 : 0);
    }
}

package io.puzzleq.ingest.results;

import org.jspecify.annotations.Nullable;

/**
 * How reading results or jobs ended.
 *
 * @param shortfall a sentence that says what is missing and why, or null if nothing is
 */
public record ReadOutcome(@Nullable String shortfall, Loss loss) {
    public static final ReadOutcome COMPLETE = new ReadOutcome(null, Loss.NONE);

    /** Why the missing results will never come. */
    public enum Loss {
        NONE,
        DELETED,
        NEVER_SOLVED
    }

    static ReadOutcome deleted(String shortfall) {
        return new ReadOutcome(shortfall, Loss.DELETED);
    }

    public boolean lost() {
        return loss != Loss.NONE;
    }
}

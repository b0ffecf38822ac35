package io.puzzleq.jobs.model;

import java.util.function.Function;

/** Combines the ok results of one job's parts, in memory that doesn't grow with their number. */
public interface PartMerger {
    /**
     * Parts must be added by rising k, and the same k may come several times in a row. A result that is damaged, or
     * that contradicts an earlier one, throws {@link IllegalArgumentException} or {@code InvalidJobException}.
     *
     * @param result gives each field as text, or as JSON if it is nested; "" if it is absent
     */
    void add(Part part, Function<ResultField, String> result);

    /** The job's answer. At least one part must have been added. */
    Answer merged(boolean hasAllParts);
}

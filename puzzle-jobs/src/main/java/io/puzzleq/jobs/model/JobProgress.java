package io.puzzleq.jobs.model;

import io.puzzleq.solver.SearchProgress;
import org.jspecify.annotations.Nullable;

/**
 * How far a running job has come. A sample has no answer and no bound until it ends.
 *
 * @param timeUsedMs over all attempts
 * @param answer the best so far
 * @param shareDone from 0 to 1, or null if the method can't tell
 */
public record JobProgress(
        long timeUsedMs,
        @Nullable Integer answer,
        @Nullable Integer lowerBound,
        @Nullable Double shareDone) {
    static JobProgress of(SearchProgress search) {
        return new JobProgress(
                search.timeUsed().toMillis(),
                search.presses(),
                search.lowerBound(),
                search.shareDone().isPresent() ? search.shareDone().getAsDouble() : null);
    }

    /** For example, "12 s used, best 380, at least 120, 3 % done". */
    public String describe() {
        return timeUsedMs / 1000 + " s used"
                + (answer == null ? "" : ", best " + answer + ", at least " + lowerBound)
                + (shareDone == null ? "" : ", " + (int) (100 * shareDone) + " % done");
    }
}

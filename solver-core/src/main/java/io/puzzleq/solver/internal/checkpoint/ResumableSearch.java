package io.puzzleq.solver.internal.checkpoint;

import java.util.OptionalDouble;

/**
 * A search that can be saved whenever it reports work to its budget. At those moments its fields must be a true statement:
 * all that they call searched has been weighed, and the findings have been taken.
 */
public interface ResumableSearch {
    /** Writes all that decides what the saved state means: the rules, the board and the part. */
    void writeQuestion(StateCodec codec);

    void transferState(StateCodec codec);

    int presses();

    int lowerBound();

    OptionalDouble shareDone();
}

package io.puzzleq.solver;

/** The three directions of a volume, in the order of NumPy's axes. A grid has the last two. */
public enum Axis {
    /** From layer to layer. */
    DEPTH,
    /** From row to row. */
    VERTICAL,
    /** From column to column. */
    HORIZONTAL;

    /** The number by which the internal classes know this axis. They count from the columns outwards. */
    int internalNumber() {
        return 2 - ordinal();
    }
}

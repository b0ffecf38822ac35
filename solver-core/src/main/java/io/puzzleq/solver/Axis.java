package io.puzzleq.solver;

/** The three directions of a volume, in the order of NumPy's axes. A grid has the last two. */
public enum Axis {
    /** From layer to layer. */
    DEPTH,
    /** From row to row. */
    VERTICAL,
    /** From column to column. */
    HORIZONTAL;

    /** The number of this axis in the internal lattice, which counts from the columns outwards. */
    int latticeAxis() {
        return 2 - ordinal();
    }
}

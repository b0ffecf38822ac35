package io.puzzleq.solver.internal.chase;

/**
 * The presses in two adjacent rows, which force those in all rows below.
 *
 * @param above the row before: on a closed board the last row, else empty
 */
public record RowPair(long[] above, long[] first) {}

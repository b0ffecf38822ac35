package io.puzzleq.solver.internal.chase;

import io.puzzleq.solver.internal.BitMatrix;

/**
 * The presses in two adjacent rows, which force those in all rows below. The pair at the top of a board is called its
 * <i>start rows</i>.
 *
 * @param above the row above {@code first}. In start rows it is the board's last row if the board wraps vertically, and
 *     otherwise empty
 */
public record RowPair(long[] above, long[] first) {
    /** Adds the other pair to this one, in place. */
    public RowPair xorWith(RowPair other) {
        BitMatrix.xor(above, other.above);
        BitMatrix.xor(first, other.first);
        return this;
    }
}

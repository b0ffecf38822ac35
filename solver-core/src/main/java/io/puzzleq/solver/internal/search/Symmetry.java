package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A mirroring or turn of the board: flip the rows, flip the columns, and then swap the two. */
record Symmetry(boolean flipsRows, boolean flipsCols, boolean transposes) {
    /** Past these, looking for symmetry would take long and not lead to a proof. Shares depend on both. */
    private static final int MAX_CELLS = 1 << 20;

    private static final int MAX_NULLITY = 512;

    /** All that keep the lights and the joined edges as they are, but for doing nothing. Each maps solutions to solutions. */
    static List<Symmetry> of(BoardAlgebra algebra, BitMatrix lights) {
        if (algebra.height() * algebra.width() > MAX_CELLS || algebra.nullity() > MAX_NULLITY) {
            return List.of();
        }
        boolean square =
                algebra.height() == algebra.width() && algebra.wrapsHorizontally() == algebra.wrapsVertically();
        return IntStream.range(1, square ? 8 : 4)
                .mapToObj(bits -> new Symmetry((bits & 1) != 0, (bits & 2) != 0, bits >= 4))
                .filter(symmetry -> IntStream.range(0, lights.rows())
                        .allMatch(row -> symmetry.changesIn(lights, row).isEmpty()))
                .toList();
    }

    /** The cells of a row in which the matrix and its image differ. */
    BitSet changesIn(BitMatrix matrix, int row) {
        BitSet changes = new BitSet();
        int r = flipsRows ? matrix.rows() - 1 - row : row;
        for (int col = 0; col < matrix.cols(); col++) {
            int c = flipsCols ? matrix.cols() - 1 - col : col;
            changes.set(col, matrix.get(row, col) != (transposes ? matrix.get(c, r) : matrix.get(r, c)));
        }
        return changes;
    }

    /** Whether it maps the parity class of this number, and so the opposite one, onto itself. */
    boolean preservesClass(int number, BoardAlgebra algebra) {
        int row = (number >> 1) + (flipsRows ? algebra.height() - 1 : 0) & 1;
        int col = number + (flipsCols ? algebra.width() - 1 : 0) & 1;
        return number == (transposes ? 2 * col + row : 2 * row + col);
    }
}

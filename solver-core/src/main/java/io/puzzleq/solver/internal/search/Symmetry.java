package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A reflection or rotation of the board, as up to three steps: flip the rows, flip the columns, and then transpose. */
record Symmetry(boolean flipsRows, boolean flipsCols, boolean transposes) {
    /**
     * Beyond these limits, looking for symmetry would take long and not lead to a proof. They must not change, because they
     * decide which solutions belong to which part.
     */
    private static final int MAX_CELLS = 1 << 20;

    private static final int MAX_NULLITY = 512;

    /**
     * The symmetries, other than the identity, that preserve the lights and the joined edges. Each maps solutions to
     * solutions.
     */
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

package io.puzzleq.solver.internal.chase;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.internal.BitMatrix;

/**
 * The fast path for boards that don't wrap, have one word in a row and have one solution. It chases in registers, and
 * LightsOutBenchmark measures it.
 */
final class SingleWordChaser {
    private static final int TABLE_BITS = 10;
    private static final int LOW_BITS = (1 << TABLE_BITS) - 1;

    private final long mask;

    /**
     * The first row's presses are linear in the row that a chase leaves over. For each group of ten bits of that row, and
     * each value of the group, this table holds the presses that it contributes.
     */
    private final long[] firstRows;

    SingleWordChaser(int width, StartRowSolver startRows) {
        mask = BitMatrix.lastWordMask(width);
        firstRows = new long[((width - 1) / TABLE_BITS << TABLE_BITS) + (2 << (width - 1) % TABLE_BITS)];
        for (int col = 0; col < width; col++) {
            long firstRow = requireNonNull(startRows.solve(new RowPair(new long[1], new long[] {1L << col})))
                    .first()[0];
            int table = col / TABLE_BITS << TABLE_BITS;
            int bit = 1 << col % TABLE_BITS;
            for (int lower = 0; lower < bit; lower++) {
                firstRows[table + bit + lower] = firstRows[table + lower] ^ firstRow;
            }
        }
    }

    /** Fills in the presses, and returns how many there are. */
    int solve(long[] lights, long[] presses) {
        long above = 0;
        long current = 0;
        for (long row : lights) {
            long next = row ^ above ^ current ^ current >>> 1 ^ current << 1 & mask;
            above = current;
            current = next;
        }
        long leftover = current;
        above = 0;
        current = firstRows[(int) leftover & LOW_BITS];
        for (int table = 1 << TABLE_BITS; table < firstRows.length; table += 1 << TABLE_BITS) {
            leftover >>>= TABLE_BITS;
            current ^= firstRows[table + ((int) leftover & LOW_BITS)];
        }
        int count = 0;
        for (int row = 0; row < lights.length; row++) {
            presses[row] = current;
            count += Long.bitCount(current);
            long next = lights[row] ^ above ^ current ^ current >>> 1 ^ current << 1 & mask;
            above = current;
            current = next;
        }
        return count;
    }
}

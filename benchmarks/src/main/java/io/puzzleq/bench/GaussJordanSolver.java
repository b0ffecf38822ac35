package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The baseline of {@link RulesBenchmark}. It runs Gauss-Jordan elimination for each solvable board, and then tries every
 * value of the free presses.
 *
 * <p>Its matrix is built once and leaves out the holes. With two states a row is one word. With three it is an array of
 * bytes, and elimination needs no division.
 */
final class GaussJordanSolver {
    private final int states;
    private final int[] lights;
    private final byte[][] matrix;
    private final long[] bitRows;

    GaussJordanSolver(LightsOutGame game, Grid mask, int states) {
        this.states = states;
        int cells = mask.rows() * mask.cols();
        lights = IntStream.range(0, cells)
                .filter(cell -> mask.get(cell / mask.cols(), cell % mask.cols()))
                .toArray();
        matrix = new byte[lights.length][lights.length + 1];
        bitRows = new long[lights.length];
        for (int press = 0; press < lights.length; press++) {
            byte[] one = new byte[cells];
            one[lights[press]] = 1;
            byte[] effect = game.press(new byte[cells], one);
            for (int cell = 0; cell < lights.length; cell++) {
                matrix[cell][press] = effect[lights[cell]];
                bitRows[cell] |= (long) effect[lights[cell]] << press;
            }
        }
    }

    int fewestPresses(byte[] board) {
        return states == 2 ? fewestModuloTwo(board) : fewestModuloThree(board);
    }

    private int fewestModuloTwo(byte[] board) {
        int count = lights.length;
        long[] rows = new long[count];
        Arrays.setAll(rows, row -> bitRows[row] | (long) board[lights[row]] << count);
        long free = 0;
        int rank = 0;
        for (int col = 0; col < count; col++) {
            int found = rank;
            while (found < count && (rows[found] >>> col & 1) == 0) {
                found++;
            }
            if (found == count) {
                free |= 1L << col;
                continue;
            }
            long pivot = rows[found];
            rows[found] = rows[rank];
            for (int row = 0; row < count; row++) {
                rows[row] ^= pivot & -(rows[row] >>> col & 1);
            }
            rows[rank++] = pivot;
        }
        int best = Integer.MAX_VALUE;
        long chosen = 0;
        do {
            int presses = Long.bitCount(chosen);
            for (int row = 0; row < rank; row++) {
                presses += Long.bitCount(rows[row] & (chosen | 1L << count)) & 1;
            }
            best = Math.min(best, presses);
            chosen = chosen - free & free;
        } while (chosen != 0);
        return best;
    }

    private int fewestModuloThree(byte[] board) {
        int count = lights.length;
        byte[][] rows = new byte[count][];
        for (int row = 0; row < count; row++) {
            rows[row] = matrix[row].clone();
            rows[row][count] = (byte) ((3 - board[lights[row]]) % 3);
        }
        int[] free = new int[count];
        int rank = 0;
        for (int col = 0; col < count; col++) {
            int found = rank;
            while (found < count && rows[found][col] == 0) {
                found++;
            }
            if (found == count) {
                free[col - rank] = col;
                continue;
            }
            byte[] pivot = rows[found];
            rows[found] = rows[rank];
            rows[rank++] = pivot;
            if (pivot[col] == 2) {
                subtract(pivot, pivot, 2, col);
            }
            for (byte[] row : rows) {
                if (row != pivot && row[col] != 0) {
                    subtract(row, pivot, row[col], col);
                }
            }
        }
        int best = Integer.MAX_VALUE;
        int[] values = new int[count - rank + 1];
        while (values[count - rank] == 0) {
            int presses = 0;
            for (int value : values) {
                presses += value;
            }
            for (int row = 0; row < rank; row++) {
                int sum = rows[row][count];
                for (int i = 0; i < count - rank; i++) {
                    sum += 2 * values[i] * rows[row][free[i]];
                }
                presses += sum % 3;
            }
            best = Math.min(best, presses);
            for (int i = 0; ++values[i] == 3; i++) {
                values[i] = 0;
            }
        }
        return best;
    }

    private static void subtract(byte[] row, byte[] pivot, int times, int from) {
        for (int col = from; col < row.length; col++) {
            // The constant is a table of remainders modulo 3, one in each hex digit.
            row[col] = (byte) (0x021_0210 >>> 4 * (row[col] + (3 - times) * pivot[col]) & 3);
        }
    }
}

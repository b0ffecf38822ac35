package io.puzzleq.solver.internal.game;

import io.puzzleq.solver.internal.BitMatrix;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that depends on a game's rules and not on its board. Safe for all threads. */
public final class Algebra {
    /* A row is a press's effect, and beside it the press. In echelon form, rows that start on the left clear a board and
     * gather the presses that do so. The others are the quiet patterns, which change nothing.
     *
     * Clearing is linear, so for small boards a table has its outcome for each value of each byte. */

    private static final int MAX_TABLE_WORDS = 1 << 16;
    private static final int SOLVES_BEFORE_A_TABLE = 32;

    final Digits digits;
    final int cells;
    final int words;
    final Kernel kernel;
    final int longestReach;
    private final BitMatrix toggles;
    private final long[] lights;
    private final BitSet holes;
    private final Echelon clearing;
    private volatile long @Nullable [] table;
    private volatile @Nullable List<long[]> invariants;

    /** Not exact under threads, and need not be. */
    private int solves;

    /** @param toggles a row for each press, with nothing in a hole's row or column */
    public Algebra(int states, BitMatrix toggles, BitSet holes) {
        this.toggles = toggles;
        this.holes = holes;
        digits = new Digits(states);
        cells = toggles.rows();
        words = digits.words(cells);
        lights = new long[words];
        IntStream.range(0, cells)
                .filter(cell -> !holes.get(cell))
                .forEach(cell -> digits.put(lights, cell, (1 << digits.bits) - 1));
        longestReach = IntStream.range(0, cells)
                .map(press -> (int) reach(toggles, press).count())
                .reduce(1, Math::max);
        Echelon all = eliminate(toggles);
        clearing = new Echelon(
                digits, all.rows().stream().filter(row -> row.place() < cells).toList());
        kernel = new Kernel(digits, cells, quietPatterns(all));
    }

    public static IntStream reach(BitMatrix toggles, int press) {
        return BitSet.valueOf(LongBuffer.wrap(toggles.words(), press * toggles.stride(), toggles.stride())).stream();
    }

    private Echelon eliminate(BitMatrix effects) {
        List<long[]> rows = new ArrayList<>();
        for (int press = holes.nextClearBit(0); press < cells; press = holes.nextClearBit(press + 1)) {
            long[] row = new long[2 * words];
            reach(effects, press).forEach(cell -> digits.put(row, cell, 1));
            digits.put(row, digits.digitsIn(words) + press, 1);
            rows.add(row);
        }
        return Echelon.of(digits, rows, work -> {});
    }

    private List<long[]> quietPatterns(Echelon all) {
        return all.rows().stream()
                .filter(row -> row.place() >= cells)
                .map(row -> Arrays.copyOfRange(row.vector(), words, 2 * words))
                .toList();
    }

    public int nullity() {
        return kernel.patterns;
    }

    public double solutions() {
        return kernel.size;
    }

    public double searchNanos() {
        return 100 + cells + (double) cells * words / 2 + kernel.nanos();
    }

    /** With room beside it for the presses. */
    long[] pack(byte[] board) {
        long[] vector = digits.pack(board, 2 * words);
        for (int i = 0; i < words; i++) {
            vector[i] &= lights[i];
        }
        return vector;
    }

    /** Some presses that bring every cell to 0, or null if none do. */
    long @Nullable [] someSolution(long[] board) {
        long[] known = table;
        if (known == null && 8 * 256 * 2 * words * words <= MAX_TABLE_WORDS && ++solves > SOLVES_BEFORE_A_TABLE) {
            table = tabulate();
        }
        long[] vector = known == null ? board.clone() : lookUp(known, board);
        int lead = digits.lead(vector, 0);
        if (lead >= 0 && lead < cells && (known == null || !digits.isPrime())) {
            clearing.reduce(vector, clearing.rows());
            lead = digits.lead(vector, 0);
        }
        return lead >= 0 && lead < cells ? null : Arrays.copyOfRange(vector, words, 2 * words);
    }

    private int bytes() {
        return (cells * digits.bits + 7) / 8;
    }

    private long[] lookUp(long[] known, long[] board) {
        long[] vector = new long[2 * words];
        int bytes = bytes();
        for (int i = 0; i < words; i++) {
            long left = 0;
            long presses = 0;
            for (int at = 0; at < bytes; at++) {
                int entry = (at << 8 | (int) (board[at >>> 3] >>> -8 * (at + 1)) & 0xFF) * vector.length + i;
                left = digits.add(left, known[entry]);
                presses = digits.add(presses, known[entry + words]);
            }
            vector[i] = left;
            vector[words + i] = presses;
        }
        return vector;
    }

    private long[] tabulate() {
        long[] known = new long[bytes() * 256 * 2 * words];
        int perByte = 8 / digits.bits;
        for (int entry = 0; entry < bytes() * 256; entry++) {
            long[] vector = new long[2 * words];
            int at = entry >>> 8;
            vector[at >>> 3] = (long) (entry & 0xFF) << -8 * (at + 1);
            if (IntStream.range(at * perByte, (at + 1) * perByte)
                    .allMatch(place -> digits.get(vector, place) < digits.modulus)) {
                clearing.reduce(vector, clearing.rows());
                System.arraycopy(vector, 0, known, entry * vector.length, vector.length);
            }
        }
        return known;
    }

    /** For a board with no solution: weights whose sum no press changes, and which is not 0 on the board. */
    byte[] witness(long[] board) {
        List<long[]> known = invariants;
        if (known == null) {
            known = quietPatterns(eliminate(toggles.transposed()));
            invariants = known;
        }
        for (long[] weights : known) {
            if (weightedSum(weights, board) % digits.modulus != 0) {
                return digits.unpack(weights, cells);
            }
        }
        throw new AssertionError("modulo any number, what no invariant rules out can be reached");
    }

    private int weightedSum(long[] weights, long[] board) {
        int sum = 0;
        if (digits.bits == 1) {
            for (int i = 0; i < words; i++) {
                sum += Long.bitCount(weights[i] & board[i]);
            }
            return sum;
        }
        for (int cell = 0; cell < cells; cell++) {
            sum += digits.get(weights, cell) * digits.get(board, cell);
        }
        return sum;
    }
}

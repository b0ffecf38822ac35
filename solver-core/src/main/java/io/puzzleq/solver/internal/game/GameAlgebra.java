package io.puzzleq.solver.internal.game;

import io.puzzleq.solver.internal.BitMatrix;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The linear algebra of one game's rules, which all its boards share. It is thread-safe. */
public final class GameAlgebra {
    /* The augmented matrix has a row for each press. Its left half is the press's effect on the cells, and its right half is
     * the press itself. In Howell form, the rows with a pivot in the left half reduce a board to zero, and their right
     * halves add up to the presses that do so. The other rows are the quiet patterns: presses that change nothing.
     *
     * That reduction is linear. So for a small game that is used often, a table holds its result for each value of each byte
     * of the board. */

    private static final int MAX_TABLE_WORDS = 1 << 16;
    private static final int SOLVES_BEFORE_TABLE = 32;

    final PackedDigits digits;
    final int cells;
    final int words;
    final KernelClusters kernel;
    final int maxCellsPerPress;

    private final long[] nonHoleMask;
    private final BitSet holes;
    private final HowellForm clearingRows;
    private volatile long @Nullable [] table;
    private final Lazy<List<long[]>> invariants;

    /** Threads may lose increments, which only delays the table. */
    private int solves;

    /**
     * @param toggles a row for each press, with nothing in a hole's row or column
     * @param spend is told of the word operations, and may throw
     */
    public GameAlgebra(int states, BitMatrix toggles, BitSet holes, LongConsumer spend) {

        this.holes = holes;
        digits = new PackedDigits(states);
        cells = toggles.rows();
        words = digits.words(cells);
        nonHoleMask = new long[words];
        IntStream.range(0, cells)
                .filter(cell -> !holes.get(cell))
                .forEach(cell -> digits.put(nonHoleMask, cell, (1 << digits.bits) - 1));
        maxCellsPerPress = IntStream.range(0, cells)
                .map(press -> (int) toggledCells(toggles, press).count())
                .reduce(1, Math::max);
        HowellForm all = eliminate(toggles, spend);
        clearingRows = new HowellForm(
                digits,
                all.rows().stream().filter(row -> row.position() < cells).toList());
        kernel = new KernelClusters(digits, cells, quietPatterns(all), spend);
        invariants = new Lazy<>(onWork -> quietPatterns(eliminate(toggles.transposed(), onWork)));
    }

    public static IntStream toggledCells(BitMatrix toggles, int press) {
        return BitSet.valueOf(LongBuffer.wrap(toggles.words(), press * toggles.stride(), toggles.stride())).stream();
    }

    private HowellForm eliminate(BitMatrix effects, LongConsumer spend) {
        List<long[]> rows = new ArrayList<>();
        for (int press = holes.nextClearBit(0); press < cells; press = holes.nextClearBit(press + 1)) {
            long[] row = new long[2 * words];
            toggledCells(effects, press).forEach(cell -> digits.put(row, cell, 1));
            digits.put(row, digits.digitsIn(words) + press, 1);
            rows.add(row);
            spend.accept(cells);
        }
        return HowellForm.of(digits, rows, spend);
    }

    private List<long[]> quietPatterns(HowellForm all) {
        return all.rows().stream()
                .filter(row -> row.position() >= cells)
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
        return 100 + cells + (double) cells * words / 2 + kernel.searchNanos();
    }

    /** Packs a board into the left half of a vector, and leaves the right half for the presses. */
    long[] pack(byte[] board) {
        long[] vector = digits.pack(board, 2 * words);
        for (int i = 0; i < words; i++) {
            vector[i] &= nonHoleMask[i];
        }
        return vector;
    }

    /** Some presses that bring every cell to 0, or null if none do. */
    long @Nullable [] anySolution(long[] board) {
        long[] cached = table;
        if (cached == null && 8 * 256 * 2 * words * words <= MAX_TABLE_WORDS && ++solves > SOLVES_BEFORE_TABLE) {
            table = tabulate();
        }
        long[] vector = cached == null ? board.clone() : lookUp(cached, board);
        int lead = digits.firstNonZero(vector, 0);
        if (lead >= 0 && lead < cells && (cached == null || !digits.isPrime())) {
            clearingRows.reduce(vector, clearingRows.rows());
            lead = digits.firstNonZero(vector, 0);
        }
        return lead >= 0 && lead < cells ? null : Arrays.copyOfRange(vector, words, 2 * words);
    }

    private int bytes() {
        return (cells * digits.bits + 7) / 8;
    }

    private long[] lookUp(long[] cached, long[] board) {
        long[] vector = new long[2 * words];
        int bytes = bytes();
        for (int i = 0; i < words; i++) {
            long left = 0;
            long presses = 0;
            for (int at = 0; at < bytes; at++) {
                int entry = (at << 8 | (int) (board[at >>> 3] >>> -8 * (at + 1)) & 0xFF) * vector.length + i;
                left = digits.add(left, cached[entry]);
                presses = digits.add(presses, cached[entry + words]);
            }
            vector[i] = left;
            vector[words + i] = presses;
        }
        return vector;
    }

    private long[] tabulate() {
        long[] cached = new long[bytes() * 256 * 2 * words];
        int perByte = 8 / digits.bits;
        for (int entry = 0; entry < bytes() * 256; entry++) {
            long[] vector = new long[2 * words];
            int at = entry >>> 8;
            vector[at >>> 3] = (long) (entry & 0xFF) << -8 * (at + 1);
            if (IntStream.range(at * perByte, (at + 1) * perByte)
                    .allMatch(place -> digits.get(vector, place) < digits.modulus)) {
                clearingRows.reduce(vector, clearingRows.rows());
                System.arraycopy(vector, 0, cached, entry * vector.length, vector.length);
            }
        }
        return cached;
    }

    /**
     * Proves a board unsolvable. Returns a weight for each cell, such that no press changes the weighted sum and the board's
     * sum is not 0.
     */
    byte[] witness(long[] board, Runnable duringAlgebra) {
        for (long[] weights : invariants.get(duringAlgebra)) {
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

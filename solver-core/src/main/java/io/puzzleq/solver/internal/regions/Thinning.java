package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;

/** Flips cells that can't change the count, so that a sweep meets fewer runs and contacts. Sizes and labels suffer. */
final class Thinning {
    /* A cell may flip if its open neighbours are joined around it anyway. Each step judges by the row above as it was
     * left and the row below as it is, so the steps add up to flips made one at a time. Cells on the map's edges stay,
     * and so do those at a word's ends, which spares carries between words.
     *
     * Each step runs only where RegionBenchmark shows that it pays. */

    private static final double PINHOLE_DENSITY = 0.55;
    private static final int RUNS_A_WORD_TO_DROP_LEAVES = 3;
    private static final int RUNS_A_WORD_TO_TRIM = 8;

    private final BitMatrix grid;
    private final int open;
    private final boolean corners;
    private final boolean dense;

    /** By word, the cells that may be blocked. */
    private final long[] inner;

    Thinning(BitMatrix grid, Rules rules) {
        this.grid = grid;
        open = rules.open();
        corners = rules.corners();
        dense = looksDense(grid, open);
        inner = new long[grid.stride()];
        Arrays.fill(inner, Long.MAX_VALUE & ~1L);
        inner[inner.length - 1] &= BitMatrix.lastWordMask(grid.cols()) >>> 1;
    }

    /** By the middle row. */
    private static boolean looksDense(BitMatrix grid, int open) {
        int ones = 0;
        for (int word = 0; word < grid.stride(); word++) {
            ones += Long.bitCount(grid.words()[grid.rows() / 2 * grid.stride() + word]);
        }
        return (open == 1 ? ones : grid.cols() - ones) > PINHOLE_DENSITY * grid.cols();
    }

    void apply(long[] cells, int row, RunRow above) {
        if (row == 0 || row == grid.rows() - 1) {
            return;
        }
        int startBelow = (row + 1) * cells.length;
        if (dense) {
            fillPinholes(cells, above.cells, startBelow);
        }
        if (!corners && above.runs > RUNS_A_WORD_TO_DROP_LEAVES * cells.length) {
            prune(cells, above.cells, startBelow, above.runs > RUNS_A_WORD_TO_TRIM * cells.length);
        }
    }

    /** Opens blocked cells that the row above bridges. That leaves a dense row with a quarter of its runs. */
    private void fillPinholes(long[] cells, long[] above, int startBelow) {
        long[] words = grid.words();
        for (int i = 0; i < cells.length; i++) {
            long down = words[startBelow + i] ^ (open - 1);
            long banks = cells[i] & above[i];
            cells[i] |= above[i] & banks << 1 & banks >>> 1 & (~down | down << 1 | down >>> 1);
        }
    }

    /** Blocks leaves: runs of one cell that touch one other. Trimming makes leaves of most dead ends. */
    private void prune(long[] cells, long[] above, int startBelow, boolean trims) {
        long[] words = grid.words();
        for (int i = 0; i < cells.length; i++) {
            long up = above[i];
            long down = words[startBelow + i] ^ (open - 1);
            long kept = trims ? trim(cells[i], up, down, inner[i]) : cells[i];
            long alone = inner[i] & ~(kept << 1 | kept >>> 1);
            cells[i] = kept & ~(alone & (up ^ down));
        }
    }

    /** Shortens each run while it loses no contact: from its start as far as a carry travels, and by one at its end. */
    private static long trim(long cells, long up, long down, long inner) {
        long spareAtStart = inner & cells & cells >>> 1 & (~up | up >>> 1) & (~down | down >>> 1);
        long kept = cells & ~(spareAtStart & ~(spareAtStart + (spareAtStart & ~(cells << 1))));
        long spareAtEnd = inner & kept << 1 & (~up | up << 1) & (~down | down << 1);
        return kept & ~(spareAtEnd & ~(kept >>> 1));
    }
}

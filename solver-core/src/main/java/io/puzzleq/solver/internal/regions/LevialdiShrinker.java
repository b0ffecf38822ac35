package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;

/** Shrinks the regions of a grid, and counts those that vanish. What is left has far fewer runs to join. */
final class LevialdiShrinker {
    /* This is Levialdi's shrinking (1972). One pass changes all cells at once, each according to the 2x2 square whose top
     * left it is. Regions lose their lower right corners and their one-cell holes, and never split or merge. A region
     * vanishes only when it is a single isolated cell. A pass over 64 cells costs about as much as joining one contact.
     *
     * A cell depends on those below it and to its right, so the rows get a margin on those sides, one cell wide for each
     * pass. A margin of one cell above and to the left is needed to tell whether a cell is isolated. The left margin is the
     * last bit of the row before, so a pass needs no special case for edges.
     *
     * The JIT vectorises only short loops that use one index throughout, so each neighbour (right, below, diagonal) has a
     * shifted copy of the cells. To need no further copies, a cell is tested as the bottom right of its square. It has
     * vanished if it was isolated in that square before a pass, and it and its neighbours above and to the left are gone
     * after the pass. */

    private static final int MAX_PASSES = 12;
    private static final int TRIAL_ROWS = 12;
    private static final int MIN_ROWS = 100;
    private static final int MIN_COLS = 32;

    /** A pass is worth its cost if it removes this many contacts for each word. */
    private static final double MIN_CONTACTS_SAVED = 1.2;

    /** One row is the top margin, and the one before it holds that row's left margin. */
    private static final int TOP_MARGIN_ROWS = 2;

    private final Lattice lattice;

    /** Words in a row with its margins. */
    private final int stride;

    private final long[] cells;
    private final long[] right;
    private final long[] below;
    private final long[] diagonal;
    private final long[] isolated;

    /** Counts the vanished regions, with a counter in each byte. */
    private final long[] vanished;

    /** The cells whose diagonal neighbour is in no margin. */
    private final long[] inside;

    private int insideRows;

    /** A shrinker must be used by one thread at a time. */
    LevialdiShrinker(Lattice lattice, int maxRows) {
        this.lattice = lattice;
        stride = BitMatrix.wordsFor(lattice.cols + MAX_PASSES + 2);
        cells = new long[(TOP_MARGIN_ROWS + maxRows + MAX_PASSES + 2) * stride];
        right = new long[cells.length];
        below = new long[cells.length];
        diagonal = new long[cells.length];
        isolated = new long[cells.length];
        vanished = new long[cells.length];
        inside = new long[cells.length];
    }

    private void markInside(int rows) {
        insideRows = rows;
        Arrays.fill(inside, 0);
        for (int row = (TOP_MARGIN_ROWS - 1) * stride; row < (TOP_MARGIN_ROWS - 1 + rows) * stride; row += stride) {
            inside[row - 1] |= Long.MIN_VALUE;
            Arrays.fill(inside, row, row + lattice.stride, -1);
            inside[row + lattice.stride - 1] = BitMatrix.lastWordMask(lattice.cols) >>> 1;
        }
    }

    /** Returns how many passes are worth their cost, by trying them on a few rows from the middle. It is 0 for a volume. */
    static int worthwhilePasses(Lattice lattice) {
        boolean isVolume = lattice.rows > 1;
        if (isVolume || lattice.isStreamed() || lattice.layers < MIN_ROWS || lattice.cols < MIN_COLS) {
            return 0;
        }
        LevialdiShrinker trial = new LevialdiShrinker(lattice, TRIAL_ROWS);
        int rows = TRIAL_ROWS + MAX_PASSES;
        trial.read(lattice.layers / 2, rows);
        int contacts = trial.contacts();
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            trial.shift((TOP_MARGIN_ROWS + --rows) * trial.stride);
            trial.shrink((TOP_MARGIN_ROWS + rows) * trial.stride);
            int left = trial.contacts();
            if (contacts - left < MIN_CONTACTS_SAVED * TRIAL_ROWS * trial.stride) {
                return pass;
            }
            contacts = left;
        }
        return MAX_PASSES;
    }

    /** Estimates the contacts in the trial rows. Those at a word's start may be counted twice. */
    private int contacts() {
        int contacts = 0;
        int stretch = Math.min(1, lattice.maxStepAxes - 1);
        for (int word = TOP_MARGIN_ROWS * stride; word < (TOP_MARGIN_ROWS + TRIAL_ROWS) * stride; word++) {
            long here = cells[word];
            long above = cells[word - stride];
            long starts = here & ~(here << 1) | above & ~(above << 1);
            contacts += Long.bitCount((here | here << stretch) & (above | above << stretch) & starts);
        }
        return contacts;
    }

    /** Fills the slab with shrunken cells, and returns how many regions vanished from its own layers. */
    int fill(Slab slab, int passes) {
        int rows = slab.layers + passes;
        read(slab.firstLayer, rows);
        int words = (TOP_MARGIN_ROWS + rows - 1) * stride;

        if (slab.ownLayers != insideRows) {
            markInside(slab.ownLayers);
        }
        Arrays.fill(vanished, 0);
        shift(words);
        for (int pass = 0; pass < passes; pass++) {
            findIsolated(words);
            shrink(words);
            shift(words);
            countVanished(words);
        }
        long last = BitMatrix.lastWordMask(lattice.cols);
        for (int row = 0; row < slab.layers; row++) {
            System.arraycopy(cells, (row + TOP_MARGIN_ROWS) * stride, slab.cells, row * lattice.stride, lattice.stride);
            slab.cells[(row + 1) * lattice.stride - 1] &= last;
        }
        return totalVanished();
    }

    private void read(int first, int rows) {
        lattice.read(first - 1, rows + 1, right);
        int last = lattice.stride - 1;
        int end = lattice.cols - 1;
        long wraps = lattice.wraps(Lattice.X) ? -1 : 0;
        for (int row = 0, from = 0, to = (TOP_MARGIN_ROWS - 1) * stride;
                row <= rows;
                row++, from += lattice.stride, to += stride) {
            cells[to + stride - 1] = 0;
            System.arraycopy(right, from, cells, to, lattice.stride);
            long margin = right[from] & wraps & (1L << MAX_PASSES + 1) - 1;
            cells[to + last] |= margin << 1 << end;
            cells[to + stride - 1] |= margin >>> ~end;
            cells[to - 1] = cells[to - 1] & Long.MAX_VALUE | (right[from + last] & wraps) >>> end << 63;
        }
    }

    private void shift(int words) {
        System.arraycopy(cells, 1, right, 0, words + stride);
        for (int i = 0; i < words + stride; i++) {
            right[i] = cells[i] >>> 1 | right[i] << 63;
        }
        System.arraycopy(cells, stride, below, 0, words);
        System.arraycopy(right, stride, diagonal, 0, words);
    }

    private void findIsolated(int words) {
        long corners = lattice.maxStepAxes > 1 ? -1 : 0;
        for (int i = 0; i < words; i++) {
            isolated[i] = diagonal[i] & inside[i] & ~(right[i] | below[i] | cells[i] & corners);
        }
    }

    private void shrink(int words) {
        if (lattice.maxStepAxes == 1) {
            for (int i = 0; i < words; i++) {
                cells[i] = cells[i] & (right[i] | below[i]) | right[i] & below[i] & diagonal[i];
            }
        } else {
            for (int i = 0; i < words; i++) {
                cells[i] = cells[i] & (right[i] | below[i] | diagonal[i]) | right[i] & below[i];
            }
        }
    }

    private void countVanished(int words) {
        for (int i = 0; i < words; i++) {
            long gone = isolated[i] & ~(right[i] | below[i] | diagonal[i]);
            // Two vanished cells are never side by side, so OR adds each pair of bits.
            isolated[i] = (gone | gone >>> 1) & 0x5555_5555_5555_5555L;
        }
        for (int i = 0; i < words; i++) {
            long nibbles = isolated[i] + (isolated[i] >>> 2) & 0x3333_3333_3333_3333L;
            vanished[i] += nibbles + (nibbles >>> 4) & 0x0F0F_0F0F_0F0F_0F0FL;
        }
    }

    private int totalVanished() {
        long total = 0;
        for (long counters : vanished) {
            // The sum fits in a byte, because at most 32 cells of a word vanish in every other pass.
            total += counters * 0x0101_0101_0101_0101L >>> 56;
        }
        return (int) total;
    }
}

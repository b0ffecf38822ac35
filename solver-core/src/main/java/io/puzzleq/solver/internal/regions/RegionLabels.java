package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/** Paints each cell with its region's number. A word that repeats the one above is copied, not looked up. */
public final class RegionLabels {
    private static final int CELLS_HANDED_OUT = 1 << 16;

    /** With more runs than this in a word, one loop over its cells beats a mispredicted loop for each run. */
    private static final int FEW_RUNS = 3;

    private static final double MOSTLY = 0.7;

    private RegionLabels() {}

    /** One thread takes the space in one piece, which spares a second pass. */
    public static int[] of(Space space, Helpers helpers) {
        Slabs slabs = new Slabs(space);
        if (slabs.helpersWorthHiring(helpers) > 0) {
            return of(new Atlas(slabs, helpers, false), helpers);
        }
        Slabs whole = new Slabs(space, space.layers);
        Slab slab = whole.newSlab();
        whole.read(slab, 0);
        BitSet repeats = slab.dropRepeats();
        int trees = slab.join();
        Seams.find(slab, (a, b, x, y, z) -> slab.forest.union(a, b));
        slab.forest.numberTrees(trees);
        int[] image = new int[space.cells()];
        int layerCells = space.rows * space.cols;
        for (int layer = 0, kept = 0; layer < space.layers; ) {
            if (repeats.get(layer)) {
                System.arraycopy(image, (layer - 1) * layerCells, image, layer * layerCells, layerCells);
                layer++;
            } else {
                int repeat = repeats.nextSetBit(layer);
                int fresh = (repeat < 0 ? space.layers : repeat) - layer;
                paint(slab, kept * space.rows, fresh * space.rows, image, layer * layerCells);
                kept += fresh;
                layer += fresh;
            }
        }
        return image;
    }

    static int[] of(Atlas atlas, Helpers helpers) {
        Space space = atlas.slabs.space;
        int[] image = new int[space.cells()];
        atlas.slabs.run(
                helpers,
                () -> new SlabPieces(atlas.slabs),
                (pieces, number) -> {
                    Slab slab = labelRuns(atlas, pieces, number);
                    paint(slab, 0, slab.ownLayers * space.rows, image, slab.firstLayer * space.rows * space.cols);
                    return number;
                },
                number -> {});
        return image;
    }

    /** Hands out the labels in reading order, some rows at a time, in a buffer that is then used again. */
    public static void stream(Atlas atlas, Consumer<IntBuffer> taker) {
        Space space = atlas.slabs.space;
        int rowsAtOnce = Math.min(space.layers * space.rows, Math.max(1, CELLS_HANDED_OUT / space.cols));
        int[] image = new int[rowsAtOnce * space.cols];
        SlabPieces pieces = new SlabPieces(atlas.slabs);
        for (int number = 0; number < atlas.slabs.count; number++) {
            Slab slab = labelRuns(atlas, pieces, number);
            for (int row = 0, end = slab.ownLayers * space.rows; row < end; row += rowsAtOnce) {
                int rows = Math.min(rowsAtOnce, end - row);
                Arrays.fill(image, 0);
                paint(slab, row, rows, image, 0);
                taker.accept(IntBuffer.wrap(image, 0, rows * space.cols));
            }
        }
    }

    /** Leaves each run's label in place of its parent. */
    private static Slab labelRuns(Atlas atlas, SlabPieces pieces, int number) {
        pieces.find(number, false);
        int[] labels = atlas.labels(pieces, number);
        int[] ofRun = pieces.pieceOfRun();
        for (int run = 1; run < pieces.slab.forest.end; run++) {
            ofRun[run] = labels[ofRun[run]];
        }
        return pieces.slab;
    }

    /** The image holds zeros. */
    private static void paint(Slab slab, int firstRow, int rows, int[] image, int offset) {
        Space space = slab.space;
        for (int row = firstRow; row < firstRow + rows; row++) {
            boolean touchesRowAbove = row > firstRow && (space.rows == 1 || row % space.rows > 0);
            int at = offset + (row - firstRow) * space.cols;
            if (isMostlyOneRegion(slab, row * space.stride)) {
                fillAndClearGaps(slab, row * space.stride, image, at);
            } else {
                paintRow(slab, row * space.stride, touchesRowAbove, image, at);
            }
        }
    }

    private static void paintRow(Slab slab, int firstWord, boolean mayCopy, int[] image, int offset) {
        int stride = slab.space.stride;
        int cols = slab.space.cols;
        long[] cells = slab.cells;
        for (int i = 0; i < stride; i++) {
            int from = i;
            while (mayCopy && i < stride && cells[firstWord + i] == cells[firstWord + i - stride]) {
                i++;
            }
            if (i > from) {
                int at = offset + from * 64;
                System.arraycopy(image, at - cols, image, at, Math.min(i * 64, cols) - from * 64);
            }
            if (i < stride && cells[firstWord + i] == -1) {
                from = i;
                while (i + 1 < stride && cells[firstWord + i + 1] == -1) {
                    i++;
                }
                Arrays.fill(
                        image,
                        offset + from * 64,
                        offset + i * 64 + 64,
                        slab.forest.parent[slab.runAt(firstWord + from, 1)]);
            } else if (i < stride) {
                paintWord(slab, firstWord + i, image, offset + i * 64);
            }
        }
    }

    private static void paintWord(Slab slab, int word, int[] image, int at) {
        int[] labelOfRun = slab.forest.parent;
        long cells = slab.cells[word];
        long starts = slab.starts[word];
        int before = slab.runsBefore[word];
        if (Long.bitCount(starts) <= FEW_RUNS) {
            for (long rest = cells; rest != 0; rest &= rest + (rest & -rest)) {
                int from = Long.numberOfTrailingZeros(rest);
                int to = Long.numberOfTrailingZeros(rest + (rest & -rest));
                Arrays.fill(
                        image, at + from, at + to, labelOfRun[before + Long.bitCount(starts & (rest ^ (rest - 1)))]);
            }
        } else if (starts == cells) {
            for (long rest = cells; rest != 0; rest &= rest - 1) {
                image[at + Long.numberOfTrailingZeros(rest)] = labelOfRun[++before];
            }
        } else {
            for (long rest = cells; rest != 0; rest &= rest - 1) {
                image[at + Long.numberOfTrailingZeros(rest)] =
                        labelOfRun[before + Long.bitCount(starts & (rest ^ (rest - 1)))];
            }
        }
    }

    private static boolean isMostlyOneRegion(Slab slab, int firstWord) {
        int open = 0;
        int end = firstWord + slab.space.stride;
        for (int word = firstWord; word < end; word++) {
            open += Long.bitCount(slab.cells[word]);
        }
        int[] labelOfRun = slab.forest.parent;
        int first = slab.runsBefore[firstWord] + 1;
        int last = slab.runsBefore[end];
        return open > MOSTLY * slab.space.cols
                && Arrays.equals(labelOfRun, first, last, labelOfRun, first + 1, last + 1);
    }

    private static void fillAndClearGaps(Slab slab, int firstWord, int[] image, int offset) {
        int cols = slab.space.cols;
        Arrays.fill(image, offset, offset + cols, slab.forest.parent[slab.runsBefore[firstWord] + 1]);
        for (int word = firstWord, col = 0; col < cols; word++, col += 64) {
            long inside = cols - col < 64 ? BitMatrix.lastWordMask(cols) : -1;
            for (long rest = ~slab.cells[word] & inside; rest != 0; rest &= rest - 1) {
                image[offset + col + Long.numberOfTrailingZeros(rest)] = 0;
            }
        }
    }
}

package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/**
 * Writes the label image, in which each cell has its region's number. A word of cells that equals the one above it copies
 * that word's labels.
 */
public final class RegionLabeller {
    private static final int STREAM_BUFFER_CELLS = 1 << 16;

    /** With more runs than this in a word, one loop over its cells is faster than a mispredicted loop for each run. */
    private static final int MAX_RUNS_FOR_RANGE_FILL = 3;

    private static final double MIN_DENSITY_FOR_ROW_FILL = 0.7;

    private RegionLabeller() {}

    /** Returns the whole image. The lattice is taken as one slab, which saves a second pass. */
    public static int[] of(Lattice lattice) {
        Slab slab = readWhole(lattice);
        BitSet repeats = slab.dropRepeatedLayers();
        labelRuns(slab);
        int[] image = new int[Math.toIntExact(lattice.cells())];
        int layerCells = lattice.rows * lattice.cols;
        for (int layer = 0, kept = 0; layer < lattice.layers; ) {
            if (repeats.get(layer)) {
                System.arraycopy(image, (layer - 1) * layerCells, image, layer * layerCells, layerCells);
                layer++;
            } else {
                int repeat = repeats.nextSetBit(layer);
                int distinct = (repeat < 0 ? lattice.layers : repeat) - layer;
                paint(slab, kept * lattice.rows, distinct * lattice.rows, image, layer * layerCells);
                kept += distinct;
                layer += distinct;
            }
        }
        return image;
    }

    private static Slab readWhole(Lattice lattice) {
        SlabDecomposition whole = new SlabDecomposition(lattice, lattice.layers);
        Slab slab = whole.newSlab();
        whole.read(slab, 0);
        return slab;
    }

    private static void labelRuns(Slab whole) {
        int trees = whole.join();
        SeamContacts.find(whole, (a, b, x, y, z) -> whole.unionFind.union(a, b));
        whole.unionFind.numberTrees(trees);
    }

    /** Streams the image that {@link #of} returns. It holds an int for each run, and needs only one pass. */
    public static void stream(Lattice lattice, Consumer<IntBuffer> consumer) {
        Slab slab = readWhole(lattice);
        labelRuns(slab);
        paintInBlocks(slab, newBlock(lattice), consumer);
    }

    private static int[] newBlock(Lattice lattice) {
        return new int[(int) Math.min(lattice.cells(), Math.max(1, STREAM_BUFFER_CELLS / lattice.cols) * lattice.cols)];
    }

    private static void paintInBlocks(Slab slab, int[] block, Consumer<IntBuffer> consumer) {
        int cols = slab.lattice.cols;
        for (int row = 0, end = slab.ownLayers * slab.lattice.rows; row < end; row += block.length / cols) {
            int rows = Math.min(block.length / cols, end - row);
            Arrays.fill(block, 0);
            paint(slab, row, rows, block, 0);
            consumer.accept(IntBuffer.wrap(block, 0, rows * cols));
        }
    }

    /** Streams the labels in reading order, some rows at a time. The buffer is reused after the consumer returns. */
    public static void stream(RegionNumbering numbering, Consumer<LongBuffer> consumer) {
        Slab slab = numbering.components.slab;
        int[] components = newBlock(slab.lattice);
        long[] image = new long[components.length];
        while (numbering.next()) {
            // A label may not fit in an int, so each cell first gets the root of its component.
            int[] ofRun = numbering.components.componentOfRun();
            for (int run = 1; run < slab.unionFind.end; run++) {
                ofRun[run] = numbering.components.trees.parent[ofRun[run]];
            }
            long[] labels = numbering.labels;
            paintInBlocks(slab, components, block -> {
                for (int cell = 0; cell < block.limit(); cell++) {
                    image[cell] = labels[components[cell]];
                }
                consumer.accept(LongBuffer.wrap(image, 0, block.limit()));
            });
        }
    }

    /** Writes some rows' labels into the image, which must hold zeros there. */
    private static void paint(Slab slab, int firstRow, int rows, int[] image, int offset) {
        Lattice lattice = slab.lattice;
        for (int row = firstRow; row < firstRow + rows; row++) {
            boolean touchesRowAbove = row > firstRow && (lattice.rows == 1 || row % lattice.rows > 0);
            int at = offset + (row - firstRow) * lattice.cols;
            if (isMostlyOneRegion(slab, row * lattice.stride)) {
                fillAndClearGaps(slab, row * lattice.stride, image, at);
            } else {
                paintRow(slab, row * lattice.stride, touchesRowAbove, image, at);
            }
        }
    }

    private static void paintRow(Slab slab, int firstWord, boolean mayCopy, int[] image, int offset) {
        int stride = slab.lattice.stride;
        int cols = slab.lattice.cols;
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
                        slab.unionFind.parent[slab.runAt(firstWord + from, 1)]);
            } else if (i < stride) {
                paintWord(slab, firstWord + i, image, offset + i * 64);
            }
        }
    }

    private static void paintWord(Slab slab, int word, int[] image, int at) {
        int[] labelOfRun = slab.unionFind.parent;
        long cells = slab.cells[word];
        long starts = slab.starts[word];
        int before = slab.runsBefore[word];
        if (Long.bitCount(starts) <= MAX_RUNS_FOR_RANGE_FILL) {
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
        int end = firstWord + slab.lattice.stride;
        for (int word = firstWord; word < end; word++) {
            open += Long.bitCount(slab.cells[word]);
        }
        int[] labelOfRun = slab.unionFind.parent;
        int first = slab.runsBefore[firstWord] + 1;
        int last = slab.runsBefore[end];
        return open > MIN_DENSITY_FOR_ROW_FILL * slab.lattice.cols
                && Arrays.equals(labelOfRun, first, last, labelOfRun, first + 1, last + 1);
    }

    private static void fillAndClearGaps(Slab slab, int firstWord, int[] image, int offset) {
        int cols = slab.lattice.cols;
        Arrays.fill(image, offset, offset + cols, slab.unionFind.parent[slab.runsBefore[firstWord] + 1]);
        for (int word = firstWord, col = 0; col < cols; word++, col += 64) {
            long inside = cols - col < 64 ? BitMatrix.lastWordMask(cols) : -1;
            for (long rest = ~slab.cells[word] & inside; rest != 0; rest &= rest - 1) {
                image[offset + col + Long.numberOfTrailingZeros(rest)] = 0;
            }
        }
    }
}

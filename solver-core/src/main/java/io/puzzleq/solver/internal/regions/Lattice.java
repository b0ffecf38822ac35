package io.puzzleq.solver.internal.regions;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The open cells of a volume, and the rules for which of them are neighbours.
 *
 * <p>X runs along a row, Y across the rows of a layer, and Z across the layers. The work is cut into slabs along Z. A set of
 * axes is an int with bit {@code 1 << axis} for each. An axis that wraps has a <i>seam</i> where its ends join, and one that
 * does not has two <i>walls</i>.
 */
public final class Lattice {
    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;

    final int layers;
    final int rows;
    final int cols;
    final int stride;

    /** A step to a neighbour may move along this many axes at once: 1 across a face, 2 across an edge, 3 across a corner. */
    final int maxStepAxes;

    /** A lattice has either all its rows in memory, or a stream. */
    private final @Nullable BitMatrix bits;

    private final @Nullable LayerStream stream;
    private final int open;
    private final int wraps;

    /** Whether Y and Z are swapped, compared with the caller's axes. */
    private final boolean swapsYAndZ;

    private Lattice(BitMatrix bits, int layers, int wraps, int maxStepAxes, int open, boolean swapsYAndZ) {
        this.bits = bits;
        stream = null;
        this.layers = layers;
        this.wraps = wraps;
        this.maxStepAxes = maxStepAxes;
        this.open = open;
        this.swapsYAndZ = swapsYAndZ;
        rows = bits.rows() / layers;
        cols = bits.cols();
        stride = bits.stride();
    }

    private Lattice(LayerReader source, int layers, int rows, int cols, int wraps, int maxStepAxes, int open) {
        this.layers = layers;
        this.rows = rows;
        this.cols = cols;
        this.wraps = wraps;
        this.maxStepAxes = maxStepAxes;
        this.open = open;
        bits = null;
        swapsYAndZ = false;
        stride = BitMatrix.wordsFor(cols);
        stream = new LayerStream(source, layers, rows * stride);
    }

    /** Such a lattice serves for one pass, in which the slabs are read in order. */
    public static Lattice of(LayerReader source, int layers, int rows, int cols, int wraps, int maxStepAxes, int open) {
        return new Lattice(source, layers, rows, cols, wraps, maxStepAxes, open);
    }

    /**
     * For a single layer, Y and Z are swapped, so that a grid is a volume whose layers are single rows. That keeps its
     * reading order.
     *
     * @param bits the rows of all layers, one after another
     */
    public static Lattice of(BitMatrix bits, int layers, int wraps, int maxStepAxes, int open) {
        return layers == 1
                ? new Lattice(bits, bits.rows(), swapYAndZ(wraps), maxStepAxes, open, true)
                : new Lattice(bits, layers, wraps, maxStepAxes, open, false);
    }

    /** Swaps Y and Z if that makes the layers smaller. It is only for work that doesn't need reading order. */
    public Lattice withSmallLayers() {
        return bits != null && rows > layers
                ? new Lattice(bits, rows, swapYAndZ(wraps), maxStepAxes, open, true)
                : this;
    }

    private static int swapYAndZ(int axes) {
        return axes & 1 | axes >> 1 & 2 | axes << 1 & 4;
    }

    /** Converts a set of this lattice's axes to the axes of the caller of {@link #of}, or back. */
    int toCallersAxes(int axes) {
        return swapsYAndZ ? swapYAndZ(axes) : axes;
    }

    public int fromCallersAxis(int axis) {
        return Integer.numberOfTrailingZeros(toCallersAxes(1 << axis));
    }

    /** Whether Y has walls and a side of 1. Every region then spans it, and none is flagged for that. */
    boolean isFlat() {
        return rows == 1 && !wraps(Y);
    }

    boolean isStreamed() {
        return stream != null;
    }

    /** Ends a pass that has failed, so that no thread waits for its turn for ever. */
    void abandon(Throwable cause) {
        if (stream != null) {
            stream.abandon(cause);
        }
    }

    public boolean wraps(int axis) {
        return (wraps >> axis & 1) != 0;
    }

    int side(int axis) {
        return axis == X ? cols : axis == Y ? rows : layers;
    }

    int layerWords() {
        return rows * stride;
    }

    long cells() {
        return (long) layers * rows * cols;
    }

    /**
     * Copies layers to the start of an array, with open cells as 1. Layers past either end wrap if Z does, and otherwise
     * have no open cell.
     */
    void read(int first, int count, long[] into) {
        if (stream != null) {
            stream.read(first, count, into);
            markOpenCells(into, 0, count * layerWords());
            return;
        }
        for (int done = 0; done < count; ) {
            int layer = Math.floorMod(first + done, layers);
            int more = Math.min(count - done, layers - layer);
            int at = done * layerWords();
            if (layer == first + done || wraps(Z)) {
                copy(layer, more, into, at);
            } else {
                Arrays.fill(into, at, at + more * layerWords(), 0);
            }
            done += more;
        }
    }

    private void copy(int layer, int count, long[] into, int at) {
        long[] words = requireNonNull(bits).words();
        int end = at + count * layerWords();
        if (swapsYAndZ && rows > 1) {
            for (int row = 0; row < count * rows; row++) {
                int source = row % rows * layers + layer + row / rows;
                System.arraycopy(words, source * stride, into, at + row * stride, stride);
            }
        } else {
            System.arraycopy(words, layer * layerWords(), into, at, end - at);
        }
        if (open == 0) {
            markOpenCells(into, at, end);
        }
    }

    /** It also cleans the padding. */
    private void markOpenCells(long[] words, int from, int to) {
        if (open == 0) {
            for (int word = from; word < to; word++) {
                words[word] = ~words[word];
            }
        }
        long inside = BitMatrix.lastWordMask(cols);
        for (int word = from + stride - 1; word < to; word += stride) {
            words[word] &= inside;
        }
    }
}

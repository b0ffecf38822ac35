package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;

/**
 * The open cells of a volume, and which of them are neighbours.
 *
 * <p>X runs along a row, Y across the rows of a layer, and Z across the layers, along which the work is cut. A set of
 * axes has bit {@code 1 << axis} for each.
 */
public final class Lattice {
    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;

    final int layers;
    final int rows;
    final int cols;
    final int stride;

    /** Along how many axes at once a step to a neighbour may go. */
    final int maxStepAxes;

    private final BitMatrix bits;
    private final int open;
    private final int wraps;

    /** Whether Y and Z have changed places. */
    private final boolean swapsYAndZ;

    private Lattice(BitMatrix bits, int layers, int wraps, int maxStepAxes, int open, boolean swapsYAndZ) {
        this.bits = bits;
        this.layers = layers;
        this.wraps = wraps;
        this.maxStepAxes = maxStepAxes;
        this.open = open;
        this.swapsYAndZ = swapsYAndZ;
        rows = bits.rows() / layers;
        cols = bits.cols();
        stride = bits.stride();
    }

    /**
     * A single layer is turned, so that a grid is a volume whose layers are single rows. Its reading order stays.
     *
     * @param bits the rows of all layers, one after another
     */
    public static Lattice of(BitMatrix bits, int layers, int wraps, int maxStepAxes, int open) {
        return layers == 1
                ? new Lattice(bits, bits.rows(), swapYAndZ(wraps), maxStepAxes, open, true)
                : new Lattice(bits, layers, wraps, maxStepAxes, open, false);
    }

    /** The same space with smaller layers, if it has them, for work that doesn't need reading order. */
    Lattice withSmallLayers() {
        return rows > layers ? new Lattice(bits, rows, swapYAndZ(wraps), maxStepAxes, open, true) : this;
    }

    private static int swapYAndZ(int axes) {
        return axes & 1 | axes >> 1 & 2 | axes << 1 & 4;
    }

    /** A set of these axes, as the caller of {@link #of} knows them. */
    int toCallersAxes(int axes) {
        return swapsYAndZ ? swapYAndZ(axes) : axes;
    }

    boolean wraps(int axis) {
        return (wraps >> axis & 1) != 0;
    }

    int side(int axis) {
        return axis == X ? cols : axis == Y ? rows : layers;
    }

    int layerWords() {
        return rows * stride;
    }

    int cells() {
        return layers * rows * cols;
    }

    /** Copies layers to the start of an array, with open cells as 1. Layers past an end wrap, or else are blocked. */
    void read(int first, int count, long[] into) {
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
        int end = at + count * layerWords();
        if (swapsYAndZ && rows > 1) {
            for (int row = 0; row < count * rows; row++) {
                int source = row % rows * layers + layer + row / rows;
                System.arraycopy(bits.words(), source * stride, into, at + row * stride, stride);
            }
        } else {
            System.arraycopy(bits.words(), layer * layerWords(), into, at, end - at);
        }
        if (open == 0) {
            for (int word = at; word < end; word++) {
                into[word] = ~into[word];
            }
            long inside = BitMatrix.lastWordMask(cols);
            for (int word = at + stride - 1; word < end; word += stride) {
                into[word] &= inside;
            }
        }
    }
}

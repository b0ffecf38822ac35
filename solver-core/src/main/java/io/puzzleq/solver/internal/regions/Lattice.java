package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;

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

    private final BitMatrix bits;
    private final int open;
    private final int wraps;

    /** Whether Y and Z are swapped, compared with the caller's axes. */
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
    Lattice withSmallLayers() {
        return rows > layers ? new Lattice(bits, rows, swapYAndZ(wraps), maxStepAxes, open, true) : this;
    }

    private static int swapYAndZ(int axes) {
        return axes & 1 | axes >> 1 & 2 | axes << 1 & 4;
    }

    /** Converts a set of this lattice's axes to the axes of the caller of {@link #of}, or back. */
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

    /**
     * Copies layers to the start of an array, with open cells as 1. Layers past either end wrap if Z does, and otherwise
     * have no open cell.
     */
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

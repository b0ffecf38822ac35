package io.puzzleq.solver;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable box of cells that are 0 or 1, held at one bit a cell: layers of rows of columns. */
public final class Volume {
    /** The most cells that a volume can have. Each side has at most {@link Grid#MAX_SIDE}. */
    public static final int MAX_CELLS = 200_000_000;

    /** The most rows that all layers together can have. */
    public static final int MAX_ROWS = 1 << 22;

    /** The layers one below another. It may be larger than other grids, so it never leaves this package. */
    final Grid stacked;

    private final int layers;

    private Volume(Grid stacked, int layers) {
        this.stacked = stacked;
        this.layers = layers;
    }

    /** Gives the value of each cell to {@link Volume#from}. */
    @FunctionalInterface
    public interface Cells {
        /** Whether the cell is 1. */
        boolean isSet(int layer, int row, int col);
    }

    /**
     * Stacks layers. One layer is not copied.
     *
     * @throws IllegalArgumentException if the layers differ in shape, or the shape breaks a size limit
     */
    public static Volume of(Grid... layers) {
        if (layers.length == 1) {
            return new Volume(layers[0], 1);
        }
        int rows = layers.length == 0 ? 0 : layers[0].rows();
        int cols = layers.length == 0 ? 0 : layers[0].cols();
        checkShape(layers.length, rows, cols);
        BitMatrix bits = BitMatrix.blank(layers.length * rows, cols);
        for (int layer = 0, words = rows * bits.stride(); layer < layers.length; layer++) {
            if (layers[layer].rows() != rows || layers[layer].cols() != cols) {
                throw new IllegalArgumentException("layer " + layer + " is not " + rows + "x" + cols);
            }
            System.arraycopy(layers[layer].bits.words(), 0, bits.words(), layer * words, words);
        }
        return new Volume(new Grid(bits), layers.length);
    }

    /**
     * Asks for each cell once, layer by layer in reading order.
     *
     * @throws IllegalArgumentException if the shape breaks a size limit
     */
    public static Volume from(int layers, int rows, int cols, Cells cells) {
        checkShape(layers, rows, cols);
        return new Volume(
                Grid.fill(layers * rows, cols, (row, col) -> cells.isSet(row / rows, row % rows, col)), layers);
    }

    /**
     * Reads the layout of {@code numpy.packbits(a, axis=2)}: each layer as {@link Grid#fromPacked} reads it.
     *
     * @throws IllegalArgumentException if the length is not that of the shape, or the shape breaks a size limit
     */
    public static Volume fromPacked(int layers, int rows, int cols, byte[] packed) {
        checkShape(layers, rows, cols);
        int bytes = layers * rows * ((cols + 7) / 8);
        if (packed.length != bytes) {
            throw new IllegalArgumentException(
                    layers + "x" + rows + "x" + cols + " cells pack into " + bytes + " bytes, not " + packed.length);
        }
        return new Volume(Grid.unpack(layers * rows, cols, packed), layers);
    }

    /**
     * Reads all layers into memory.
     *
     * @throws IllegalArgumentException if the shape breaks a size limit
     */
    public static Volume read(LayerSource source) {
        checkShape(source.layers(), source.rows(), source.cols());
        BitMatrix bits = BitMatrix.blank(source.layers() * source.rows(), source.cols());
        for (int layer = 0; layer < source.layers(); layer++) {
            source.read(layer, bits.words(), layer * source.rows() * bits.stride());
        }
        bits.cleanPadding();
        return new Volume(new Grid(bits), source.layers());
    }

    private static void checkShape(int layers, int rows, int cols) {
        if (Math.min(layers, Math.min(rows, cols)) < 1
                || Math.max(layers, Math.max(rows, cols)) > Grid.MAX_SIDE
                || (long) layers * rows > MAX_ROWS
                || (long) layers * rows * cols > MAX_CELLS
                || (long) rows * cols > Grid.MAX_CELLS) {
            throw new IllegalArgumentException("a volume has layers that are grids, 1 to " + Grid.MAX_SIDE
                    + " of them, and at most " + MAX_ROWS + " rows and " + MAX_CELLS + " cells in all, not " + layers
                    + "x" + rows + "x" + cols);
        }
    }

    /** The number of layers. */
    public int layers() {
        return layers;
    }

    /** The number of rows in a layer. */
    public int rows() {
        return stacked.rows() / layers;
    }

    /** The number of columns. */
    public int cols() {
        return stacked.cols();
    }

    /** Whether the cell is 1. */
    public boolean get(int layer, int row, int col) {
        return stacked.get(Objects.checkIndex(layer, layers) * rows() + Objects.checkIndex(row, rows()), col);
    }

    /** The number of cells that are 1. */
    public int count() {
        return stacked.count();
    }

    /** One layer. */
    public Grid layer(int layer) {
        BitMatrix bits = BitMatrix.blank(rows(), cols());
        int words = bits.words().length;
        System.arraycopy(stacked.bits.words(), Objects.checkIndex(layer, layers) * words, bits.words(), 0, words);
        return new Grid(bits);
    }

    /** The cells in the layout that {@link #fromPacked} reads, padded with zeros. */
    public byte[] toPacked() {
        return stacked.toPacked();
    }

    @Override
    @SuppressWarnings("exports") // a user of this module must not need JSpecify
    public boolean equals(@Nullable Object other) {
        return other instanceof Volume volume && layers == volume.layers && stacked.equals(volume.stacked);
    }

    @Override
    public int hashCode() {
        return 31 * layers + stacked.hashCode();
    }

    /** The layers as {@link Grid#toString} gives them, with an empty line between them. */
    @Override
    public String toString() {
        return IntStream.range(0, layers)
                .mapToObj(layer -> layer(layer).toString())
                .collect(Collectors.joining("\n\n"));
    }
}

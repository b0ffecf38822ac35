package io.puzzleq.solver;

/**
 * A volume that is read one layer at a time, so that it need not fit in memory. Each layer keeps to the limits of a
 * {@link Grid}, and there are at most {@link Grid#MAX_SIDE} of them.
 */
public interface LayerSource {
    /** The most cells that all layers together can have. */
    long MAX_CELLS = 1_000_000_000_000L;

    /** The number of layers. */
    int layers();

    /** The number of rows in a layer. */
    int rows();

    /** The number of columns. */
    int cols();

    /**
     * Writes one layer into the array. Each row takes {@code (cols + 63) / 64} words, and column {@code c} is bit
     * {@code c % 64} of its row's word {@code c / 64}. Bits past the last column are ignored.
     *
     * <p>Layers are asked for in order, by one thread at a time. A count and a measurement read each layer once. Labels and a
     * list of regions each start again from layer 0, twice.
     */
    void read(int layer, long[] words, int offset);
}

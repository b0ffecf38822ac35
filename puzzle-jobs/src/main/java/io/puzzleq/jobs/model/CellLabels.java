package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Size;
import java.nio.Buffer;
import java.util.function.Consumer;

/**
 * The region of each cell. The numbers are streamed, because they may be too many to hold.
 *
 * @param source passes the numbers to its argument in reading order, a block at a time, as an IntBuffer or a LongBuffer
 */
public record CellLabels(Size size, boolean fitInInts, Consumer<Consumer<Buffer>> source) {}

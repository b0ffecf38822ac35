package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Size;
import java.nio.IntBuffer;
import java.util.function.Consumer;

/**
 * The region of each cell, which may be too many numbers to hold.
 *
 * @param source hands them to a taker in reading order, some at a time
 */
public record CellLabels(Size size, Consumer<Consumer<IntBuffer>> source) {}

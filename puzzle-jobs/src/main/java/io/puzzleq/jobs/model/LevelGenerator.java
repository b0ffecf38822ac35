package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Cells;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Generates levels of one size under one set of rules. Not thread-safe. */
public interface LevelGenerator {
    /** Leaves out this board, and its rotations and reflections. Returns false if it has another size. */
    boolean exclude(Cells board);

    /** Returns false for an excluded board. With {@code distinct}, the board is excluded from then on. */
    boolean admits(Puzzle level, boolean distinct);

    /**
     * Gives the sink boards whose proven shortest solution has this many presses.
     *
     * @return null if {@code count} boards were made
     */
    @Nullable
    Shortfall make(int presses, long count, boolean distinct, LevelSink sink) throws IOException;

    /**
     * @param isCertain true if no more levels exist, and false if the search gave up
     * @param sawAny whether any board needs that many presses, if only an excluded one
     */
    record Shortfall(long made, boolean isCertain, boolean sawAny) {}

    interface LevelSink {
        void accept(Puzzle level) throws IOException;
    }
}

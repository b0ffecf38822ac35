package io.puzzleq.jobs.model;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Generates levels of one size under one set of rules. Not thread-safe. */
public interface LevelGenerator {
    /** Returns true the first time that it is called with a board or any rotation or reflection of it. */
    boolean isNew(Puzzle level);

    /**
     * Gives the sink boards whose proven shortest solution has this many presses.
     *
     * @return null if {@code count} boards were made
     */
    @Nullable
    Shortfall make(int presses, long count, boolean distinct, LevelSink sink) throws IOException;

    /** @param isCertain true if no more levels exist, and false if the search gave up */
    record Shortfall(long made, boolean isCertain) {}

    interface LevelSink {
        void accept(Puzzle level) throws IOException;
    }
}

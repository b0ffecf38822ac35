package io.puzzleq.jobs.model;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes levels of one size under one set of rules. For one thread. */
public interface LevelGenerator {
    /** Whether no board like it, turned or mirrored, has been asked about before. */
    boolean isNew(Puzzle level);

    /**
     * Hands on boards whose proven fewest is so many presses.
     *
     * @return why they were fewer than the count, or null
     */
    @Nullable
    Shortfall make(int presses, long count, boolean distinct, Taker sink) throws IOException;

    /** @param isCertain whether no more exist, rather than none were found */
    record Shortfall(long made, boolean isCertain) {}

    interface Taker {
        void accept(Puzzle level) throws IOException;
    }
}

package io.puzzleq.jobs.model;

import io.puzzleq.solver.SearchLimits;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * The memory and threads that one solve may use, and the signal that cancels it.
 *
 * @param onGrowth is told how large a search's tables are about to be, and may wait or throw
 * @param spareThreads rejects a task unless a thread is idle
 */
public record SolveResources(
        long searchBytes, BooleanSupplier cancelled, LongConsumer onGrowth, Executor spareThreads, int helpers) {
    public static SolveResources singleThreaded(long searchBytes) {
        return new SolveResources(searchBytes, () -> false, bytes -> {}, Runnable::run, 0);
    }

    public SearchLimits limits(Duration time) {
        SearchLimits limits = new SearchLimits(time, searchBytes, cancelled);
        return helpers == 0 ? limits : limits.withHelpers(spareThreads, helpers);
    }
}

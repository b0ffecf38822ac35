package io.puzzleq.solver;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.search.SearchBudget;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * When to stop looking for a shorter solution, and return the best so far.
 *
 * @param time wall time
 * @param memoryBytes heap for the search's tables, on top of a few copies of the board
 * @param cancelled asked every few milliseconds, on the solving thread. It may wait, which doesn't count against the time
 */
public record SearchLimits(Duration time, long memoryBytes, BooleanSupplier cancelled) {
    /** 30 seconds and a third of the heap. */
    public static final SearchLimits DEFAULT =
            new SearchLimits(Duration.ofSeconds(30), Runtime.getRuntime().maxMemory() / 3, () -> false);

    private static final int MAX_HELPERS = 4096;

    /** Throws {@link IllegalArgumentException} if a limit is negative. */
    public SearchLimits {
        requireNonNull(cancelled);
        if (time.isNegative() || memoryBytes < 0) {
            throw new IllegalArgumentException("a limit is negative: " + time + ", " + memoryBytes + " bytes");
        }
    }

    /** These limits with another time. */
    public SearchLimits withTime(Duration time) {
        return new SearchLimits(time, memoryBytes, cancelled);
    }

    /**
     * These limits, with up to {@code helpers} tasks at a time on the executor to help a long search. A task works for about
     * 20 ms and then queues again, so the executor may have other work, and may reject tasks. The result is the same with
     * any number of helpers.
     */
    public SearchLimits withHelpers(Executor executor, int helpers) {
        if (helpers < 0 || helpers > MAX_HELPERS) {
            throw new IllegalArgumentException("helpers is 0 to " + MAX_HELPERS + ", not " + helpers);
        }
        SearchHooks hooks = SearchHooks.of(cancelled);
        HelperThreads threads = new HelperThreads(requireNonNull(executor), helpers);
        return new SearchLimits(time, memoryBytes, new SearchHooks(hooks.cancelled(), threads, hooks.monitor()));
    }

    /** These limits, for a search that reports to the monitor. The time that its checkpoint has used counts against them. */
    public SearchLimits withMonitor(SearchMonitor monitor) {
        SearchHooks hooks = SearchHooks.of(cancelled);
        return new SearchLimits(
                time, memoryBytes, new SearchHooks(hooks.cancelled(), hooks.helpers(), requireNonNull(monitor)));
    }

    SearchBudget newBudget(LongConsumer onGrowth, LongSupplier nanoClock) {
        SearchHooks hooks = SearchHooks.of(cancelled);
        return new SearchBudget(this, hooks.helpers(), hooks.monitor(), onGrowth, nanoClock);
    }
}

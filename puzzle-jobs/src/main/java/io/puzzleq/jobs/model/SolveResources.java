package io.puzzleq.jobs.model;

import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.SearchMonitor;
import io.puzzleq.solver.SearchProgress;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The memory and threads that one solve may use, and the signal that cancels it.
 *
 * @param onGrowth is told how large a search's tables are about to be, and may wait or throw
 * @param spareThreads rejects a task unless a thread is idle
 * @param monitor null if nobody follows the job
 */
public record SolveResources(
        long searchBytes,
        BooleanSupplier cancelled,
        LongConsumer onGrowth,
        Executor spareThreads,
        int helpers,
        @Nullable JobMonitor monitor) {
    public static SolveResources singleThreaded(long searchBytes) {
        return new SolveResources(searchBytes, () -> false, bytes -> {}, Runnable::run, 0, null);
    }

    public SolveResources with(BooleanSupplier otherCancelled, @Nullable JobMonitor otherMonitor) {
        return new SolveResources(searchBytes, otherCancelled, onGrowth, spareThreads, helpers, otherMonitor);
    }

    public void throwIfCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    public SearchLimits limits(Duration time) {
        SearchLimits limits = new SearchLimits(time, searchBytes, cancelled);
        limits = helpers == 0 ? limits : limits.withHelpers(spareThreads, helpers);
        return monitor == null ? limits : limits.withMonitor(new OfSearch(monitor));
    }

    private record OfSearch(JobMonitor job) implements SearchMonitor {
        @Override
        public byte @Nullable [] checkpoint() {
            return job.savedState();
        }

        @Override
        public boolean wantsProgress() {
            return job.wantsProgress();
        }

        @Override
        public void onProgress(SearchProgress progress) {
            job.onProgress(JobProgress.of(progress), progress.checkpoint(), progress.advanced());
        }
    }
}

package io.puzzleq.worker.fast;

import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import io.puzzleq.worker.record.SlowJobHeader;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Solves a job if that is quick. It is for one thread. */
final class FastJobSolver {

    private static final Duration MAX_ESTIMATE = Duration.ofMillis(50);

    /** An estimate can be wrong, so a search that runs for this long is stopped and forwarded. */
    private static final long MAX_RUN_NANOS = 250_000_000;

    sealed interface Outcome {}

    record Solved(ResultRecords resultRecords) implements Outcome {}

    record Forward(SlowJobHeader slowHeader) implements Outcome {}

    /**
     * The job needs enough heap that it could crash the worker. The lane must commit the attempt, and then try again.
     */
    record MemoryHeavy() implements Outcome {}

    private final LaneContext context;
    private final MemoryBudget.Share share;
    private final long memoryHeavyBytes;
    private final ResultEncoder encoder = new ResultEncoder();

    FastJobSolver(LaneContext context, MemoryBudget memory) {
        this.context = context;
        share = memory.share();
        memoryHeavyBytes = memory.totalBytes() / 8;
    }

    /** @param now by {@link TimeSource#nanos} */
    Outcome trySolve(JobRecord job, OutputTopics to, boolean skipMemoryHeavy, long now) throws InterruptedException {
        if (skipMemoryHeavy && job.heapToRead() > memoryHeavyBytes) {
            return new MemoryHeavy();
        }
        if (job.isLarge()) {
            return new Forward(SlowJobHeader.defaultFor(job));
        }
        return JobSolver.solve(
                new FastTask(job, to, skipMemoryHeavy, now),
                share,
                context.slowMemory().totalBytes());
    }

    private final class FastTask implements JobSolver.QuickTask<Outcome> {
        private final JobRecord job;
        private final OutputTopics to;
        private final boolean skipMemoryHeavy;
        private final long startedAt;
        private long millis;
        private long workingBytes;
        private boolean overran;

        FastTask(JobRecord job, OutputTopics to, boolean skipMemoryHeavy, long startedAt) {
            this.job = job;
            this.to = to;
            this.skipMemoryHeavy = skipMemoryHeavy;
            this.startedAt = startedAt;
        }

        @Override
        public ParsedJob read() {
            return job.decode();
        }

        @Override
        public @Nullable Outcome outcomeWithoutSolving(ParsedJob parsed) {
            return context.isCancelled(job) ? finish(Result.cancelled(parsed.identity())) : null;
        }

        @Override
        public @Nullable Outcome outcomeIfTooCostly(SearchCost cost, long bytes) {
            millis = cost.time().toMillis();
            workingBytes = bytes;
            if (cost.time().compareTo(MAX_ESTIMATE) > 0 || bytes > share.totalBytes()) {
                return slow();
            }
            return skipMemoryHeavy && bytes > memoryHeavyBytes ? new MemoryHeavy() : null;
        }

        @Override
        public boolean mustStop() {
            overran = context.time().nanos() - startedAt > MAX_RUN_NANOS;
            return overran;
        }

        @Override
        public Outcome finish(Result result) {
            return overran ? slow() : new Solved(ResultRecords.of(job, result, to, encoder));
        }

        /** The slow lane can wait for memory, and it fails the job if the job is at fault. */
        @Override
        public Outcome defer() {
            return new Forward(SlowJobHeader.defaultFor(job));
        }

        private Forward slow() {
            return new Forward(new SlowJobHeader(
                    Math.max(MAX_ESTIMATE.toMillis(), millis), Math.max(workingBytes, job.heapToRead()), 0, List.of()));
        }
    }
}

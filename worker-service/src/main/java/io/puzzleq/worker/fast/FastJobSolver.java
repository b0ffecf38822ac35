package io.puzzleq.worker.fast;

import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import io.puzzleq.worker.record.SlowJobHeader;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Solves a job if that is quick. For one thread. */
final class FastJobSolver {

    private static final Duration SLOW = Duration.ofMillis(50);

    /** An estimate can be wrong. A search that runs this long is given up. */
    private static final long OVERRUN_NANOS = 250_000_000;

    /** What came of trying a job. */
    sealed interface Attempt {}

    record Solved(ResultRecords reply) implements Attempt {}

    record Slow(SlowJobHeader route) implements Attempt {}

    /** It needs enough of the heap that it could be the death of a worker, and was left alone for that reason. */
    record MemoryHeavy() implements Attempt {}

    private final LaneContext context;
    private final MemoryBudget.Share share;
    private final long weightyBytes;
    private final ResultEncoder encoder = new ResultEncoder();

    FastJobSolver(LaneContext context, MemoryBudget memory) {
        this.context = context;
        share = memory.share();
        weightyBytes = memory.totalBytes() / 8;
    }

    /** @param now by {@link System#nanoTime} */
    Attempt attempt(JobRecord job, OutputTopics to, boolean leaveWeighty, long now) throws InterruptedException {
        if (leaveWeighty && job.heapToRead() > weightyBytes) {
            return new MemoryHeavy();
        }
        if (job.isLarge()) {
            return new Slow(SlowJobHeader.guess(job));
        }
        return JobSolver.solve(
                new FastTask(job, to, leaveWeighty, now),
                share,
                context.slowMemory().totalBytes());
    }

    private final class FastTask implements JobSolver.QuickTask<Attempt> {
        private final JobRecord job;
        private final OutputTopics to;
        private final boolean leaveWeighty;
        private final long startedAt;
        private long millis;
        private long workingBytes;
        private boolean overran;

        FastTask(JobRecord job, OutputTopics to, boolean leaveWeighty, long startedAt) {
            this.job = job;
            this.to = to;
            this.leaveWeighty = leaveWeighty;
            this.startedAt = startedAt;
        }

        @Override
        public ParsedJob read() {
            return job.decode();
        }

        @Override
        public @Nullable Attempt instead(ParsedJob entry) {
            return context.isCancelled(job) ? finish(Result.cancelled(entry.identity())) : null;
        }

        @Override
        public @Nullable Attempt insteadAt(SearchCost cost, long bytes) {
            millis = cost.time().toMillis();
            workingBytes = bytes;
            if (cost.time().compareTo(SLOW) > 0 || bytes > share.totalBytes()) {
                return slow();
            }
            return leaveWeighty && bytes > weightyBytes ? new MemoryHeavy() : null;
        }

        @Override
        public boolean mustStop() {
            overran = System.nanoTime() - startedAt > OVERRUN_NANOS;
            return overran;
        }

        @Override
        public Attempt finish(Result result) {
            return overran ? slow() : new Solved(ResultRecords.to(job, result, to, encoder));
        }

        /** The slow lane can wait for memory, and gives a failed result if the fault is the job's. */
        @Override
        public Attempt passOn() {
            return new Slow(SlowJobHeader.guess(job));
        }

        private Slow slow() {
            return new Slow(new SlowJobHeader(
                    Math.max(SLOW.toMillis(), millis), Math.max(workingBytes, job.heapToRead()), 0, List.of()));
        }
    }
}

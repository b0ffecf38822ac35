package io.puzzleq.worker;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.solver.SearchCost;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Solves a job if that is quick. For one thread. */
final class QuickSolver {
    /** Merely reading a larger record could take as long as a slow job. */
    static final int LARGE_RECORD_BYTES = 2 << 20;

    private static final Duration SLOW = Duration.ofMillis(50);

    /** An estimate can be wrong. A search that runs this long is given up. */
    private static final long OVERRUN_NANOS = 250_000_000;

    /** What came of trying a job. */
    sealed interface Attempt {}

    record Solved(Reply reply) implements Attempt {}

    record Slow(Route route) implements Attempt {}

    /** It needs enough of the heap that it could be the death of a worker, and was left alone for that reason. */
    record Weighty() implements Attempt {}

    private final LaneContext context;
    private final MemoryBudget.Share share;
    private final long weightyBytes;
    private final ResultEncoder encoder = new ResultEncoder();
    private final BooleanSupplier overrunCheck = this::hasOverrun;
    private final LongConsumer growthCheck = this::grow;
    private long startedAt;
    private long workingBytes;
    private boolean overran;

    QuickSolver(LaneContext context, MemoryBudget memory) {
        this.context = context;
        share = memory.share();
        weightyBytes = memory.totalBytes() / 8;
    }

    /** @param now by {@link System#nanoTime} */
    Attempt attempt(JobRecord job, Destinations to, boolean leaveWeighty, long now) throws InterruptedException {
        if (leaveWeighty && job.heapToRead() > weightyBytes) {
            return new Weighty();
        }
        if (job.size() > LARGE_RECORD_BYTES) {
            return new Slow(Route.guess(job));
        }
        startedAt = now;
        try (share) {
            Entry entry = job.decode();
            if (context.isCancelled(job)) {
                return new Solved(Reply.to(job, Result.cancelled(entry.identity()), to, encoder));
            }
            if (entry instanceof Rejected rejected) {
                return new Solved(Reply.to(job, Result.error(entry.identity(), rejected.problem()), to, encoder));
            }
            return solve(job, (Job) entry, to, leaveWeighty);
        } catch (RuntimeException | OutOfMemoryError | AssertionError | StackOverflowError e) {
            // The slow lane can wait for memory, and gives a failed result if the fault is the job's.
            return new Slow(Route.guess(job));
        }
    }

    private Attempt solve(JobRecord job, Job valid, Destinations to, boolean leaveWeighty) throws InterruptedException {
        Puzzle puzzle = valid.puzzle();
        SearchCost cost = puzzle.cost();
        workingBytes = puzzle.workingBytes();
        if (cost.time().compareTo(SLOW) <= 0 && workingBytes <= share.totalBytes()) {
            if (leaveWeighty && workingBytes > weightyBytes) {
                return new Weighty();
            }
            share.startOverWith(workingBytes); // all who hold this memory are quick
            overran = false;
            long searchBytes = JobSolver.searchBytes(cost, context.slowMemory().totalBytes());
            Result result = Result.ok(valid.identity(), puzzle.solve(searchBytes, overrunCheck, growthCheck));
            if (!overran) {
                return new Solved(Reply.to(job, result, to, encoder));
            }
        }
        long millis = Math.max(SLOW.toMillis(), cost.time().toMillis());
        return new Slow(new Route(millis, Math.max(workingBytes, job.heapToRead()), 0, List.of()));
    }

    private boolean hasOverrun() {
        overran = System.nanoTime() - startedAt > OVERRUN_NANOS;
        return overran;
    }

    private void grow(long tableBytes) {
        if (!share.tryGrowTo(workingBytes + tableBytes)) {
            throw new IllegalStateException("the fast lane's memory is taken");
        }
    }
}

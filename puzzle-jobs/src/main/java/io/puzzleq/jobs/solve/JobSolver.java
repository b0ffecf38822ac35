package io.puzzleq.jobs.solve;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.UserText;
import io.puzzleq.solver.SearchCost;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The step from a job to its result. */
public final class JobSolver {
    /** A search may pass its estimate by this much, rather than give up a proof while the heap is ample. */
    private static final long SEARCH_SLACK_BYTES = 64 << 20;

    private JobSolver() {}

    /**
     * Solves a job, and waits for memory as it comes to need it. If the heap runs out all the same, it tries once more
     * with the whole budget to itself. Whatever else goes wrong becomes a {@code failed} result.
     *
     * @param finish turns the result into what the caller keeps; it runs within the budget too
     */
    public static <T> T solve(
            Entry entry, MemoryBudget.Share share, BooleanSupplier cancelled, Function<Result, T> finish)
            throws InterruptedException {
        if (!(entry instanceof Job job)) {
            return finish.apply(Result.error(entry.identity(), ((Rejected) entry).problem()));
        }
        try {
            share.startOverWith(job.puzzle().workingBytes());
            try {
                return solveUntilLeftInPeace(job, share, cancelled, finish);
            } catch (OutOfMemoryError crowdedOut) {
                share.startOverWith(share.totalBytes());
                return solveUntilLeftInPeace(job, share, cancelled, finish);
            }
        } catch (RuntimeException | OutOfMemoryError | AssertionError | StackOverflowError e) {
            return finish.apply(Result.error(entry.identity(), problemOf(e)));
        }
    }

    private static <T> T solveUntilLeftInPeace(
            Job job, MemoryBudget.Share share, BooleanSupplier cancelled, Function<Result, T> finish)
            throws InterruptedException {
        Puzzle puzzle = job.puzzle();
        long searchBytes = searchBytes(puzzle.cost(), share.totalBytes());
        while (true) {
            try {
                Answer answer =
                        puzzle.solve(searchBytes, cancelled, tables -> share.growTo(puzzle.workingBytes() + tables));
                return finish.apply(Result.ok(job.identity(), answer));
            } catch (MemoryBudget.Evicted evicted) {
                // Doubling bounds how often one search can lose its work.
                share.startOverWith(2 * evicted.wantedBytes);
            }
        }
    }

    /** The most that a search's tables may take. It is the same whatever else runs, and so is what the search proves. */
    public static long searchBytes(SearchCost cost, long budgetBytes) {
        return Math.min(budgetBytes, cost.memoryBytes() + SEARCH_SLACK_BYTES);
    }

    public static Problem problemOf(Throwable cause) {
        String message = cause instanceof OutOfMemoryError
                ? "out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB; raise it with JAVA_OPTS=-Xmx..."
                : "a fault in puzzleq: " + UserText.escape(UserText.truncate(cause.toString(), 300));
        return new Problem(ErrorCode.INTERNAL, message);
    }
}

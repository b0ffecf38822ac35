package io.puzzleq.jobs.solve;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.solver.SearchCost;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turns a job into its result. {@code solve} and both lanes of a worker share this step. */
public final class JobSolver {
    /** A search may exceed its estimate by this much, so that it doesn't give up a proof while the heap has room. */
    private static final long SEARCH_SLACK_BYTES = 64 << 20;

    /** One job, with the caller's hooks. Every hook runs within the job's share of memory. */
    public interface Task<T> {
        default long heapToRead() {
            return 0;
        }

        ParsedJob read();

        /** Returns an outcome that makes solving unnecessary, or null to solve the job. */
        default @Nullable T outcomeWithoutSolving(ParsedJob parsed) {
            return null;
        }

        /** Returns an outcome if the job costs too much to solve here, or null to solve it. */
        default @Nullable T outcomeIfTooCostly(SearchCost cost, long workingBytes) {
            return null;
        }

        /** Whether a running search must end now. The job's result is then {@code cancelled}, with what it had found. */
        default boolean mustStop() {
            return false;
        }

        /** Returns the pool whose idle threads may help a search, or null. */
        default @Nullable SolverPool pool() {
            return null;
        }

        default @Nullable JobMonitor monitor() {
            return null;
        }

        T finish(Result result);
    }

    /** A task that never waits for a search's memory and never fails, because it can leave its job to the slow lane. */
    public interface QuickTask<T> extends Task<T> {
        T defer();
    }

    private JobSolver() {}

    /**
     * Solves a job, waiting for memory as it needs more, and then releases the share. If the heap runs out anyway, it
     * tries once more with the whole budget. Any other failure becomes a {@code failed} result.
     *
     * @param searchBudgetBytes bounds a search's tables. It doesn't depend on other jobs, so neither does what a search
     *     proves
     */
    public static <T> T solve(Task<T> task, MemoryBudget.Share share, long searchBudgetBytes)
            throws InterruptedException {
        ParsedJob parsed = null;
        long minBytes = task.heapToRead();
        boolean hasWholeBudget = false;
        try (share) {
            while (true) {
                try {
                    share.startOverWith(minBytes);
                    parsed = parsed == null ? task.read() : parsed;
                    return attempt(task, parsed, share, searchBudgetBytes);
                } catch (RuntimeException | OutOfMemoryError | AssertionError | StackOverflowError e) {
                    if (task instanceof QuickTask<T> quick) {
                        return quick.defer();
                    } else if (e instanceof MemoryBudget.EvictedException evicted) {
                        // Doubling bounds how often one search can lose its work.
                        minBytes = 2 * evicted.wantedBytes;
                    } else if (e instanceof OutOfMemoryError && !hasWholeBudget) {
                        hasWholeBudget = true;
                        minBytes = share.totalBytes();
                    } else {
                        return task.finish(
                                Result.error(parsed == null ? JobIdentity.UNKNOWN : parsed.identity(), errorOf(e)));
                    }
                }
            }
        }
    }

    private static <T> T attempt(Task<T> task, ParsedJob parsed, MemoryBudget.Share share, long searchBudgetBytes)
            throws InterruptedException {
        T outcome = task.outcomeWithoutSolving(parsed);
        if (outcome != null) {
            return outcome;
        }
        if (!(parsed instanceof Job job)) {
            return task.finish(Result.error(parsed.identity(), ((RejectedJob) parsed).error()));
        }
        SearchCost cost = job.puzzle().cost();
        long workingBytes = job.puzzle().workingBytes();
        outcome = task.outcomeIfTooCostly(cost, workingBytes);
        if (outcome != null) {
            return outcome;
        }
        share.startOverWith(workingBytes);
        long searchBytes = Math.min(searchBudgetBytes, cost.memoryBytes() + SEARCH_SLACK_BYTES);
        LongConsumer onGrowth = tableBytes -> {
            if (!(task instanceof QuickTask)) {
                share.growTo(workingBytes + tableBytes);
            } else if (!share.tryGrowTo(workingBytes + tableBytes)) {
                throw new IllegalStateException("the memory for quick jobs is taken");
            }
        };
        SolverPool pool = task.pool();
        StopCheck stop = new StopCheck(task);
        SolveResources resources = new SolveResources(
                searchBytes,
                stop,
                onGrowth,
                pool == null ? Runnable::run : pool::executeIfIdle,
                pool == null ? 0 : pool.helpers(),
                task.monitor());
        return task.finish(resultOf(job, resources, stop));
    }

    /** Remembers whether the job was told to stop, because a search then returns as it does at its time limit. */
    private static final class StopCheck implements BooleanSupplier {
        private final Task<?> task;
        private boolean hasStopped;

        StopCheck(Task<?> task) {
            this.task = task;
        }

        @Override
        public boolean getAsBoolean() {
            hasStopped = hasStopped || task.mustStop();
            return hasStopped;
        }
    }

    private static Result resultOf(Job job, SolveResources resources, StopCheck stop) {
        try {
            Answer answer = job.puzzle().solve(resources);
            if (stop.hasStopped) {
                return Result.cancelled(job.identity(), answer);
            }
            return Result.ok(job.identity(), job.identity().part() == null ? answer : withDigest(answer, job));
        } catch (InvalidJobException refused) {
            return Result.error(job.identity(), refused.error(ParameterSyntax.NONE));
        } catch (CancellationException stopped) {
            return Result.cancelled(job.identity());
        }
    }

    private static Answer withDigest(Answer answer, Job part) {
        String digest = JobEncoder.digest(
                requireNonNull(part.identity().kind()), part.puzzle().commonPuzzle());
        return Answer.unprovenIf(answer.isUnproven(), result -> {
            answer.writeTo(result);
            result.json(Part.DIGEST, '"' + digest + '"');
        });
    }

    public static JobError errorOf(Throwable cause) {
        String message = cause instanceof OutOfMemoryError
                ? "out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB; raise it with JAVA_OPTS=-Xmx..."
                : "a fault in puzzleq: " + UserText.escape(UserText.truncate(cause.toString(), 300));
        return new JobError(ErrorCode.INTERNAL, message);
    }
}

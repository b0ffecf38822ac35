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
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.solver.SearchCost;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The one step from a job to its result, for {@code solve} and both lanes of a worker. */
public final class JobSolver {
    /** A search may pass its estimate by this much, rather than give up a proof while the heap is ample. */
    private static final long SEARCH_SLACK_BYTES = 64 << 20;

    /** One job, and what its caller wants of it. All of it runs within the job's share of memory. */
    public interface Task<T> {
        default long heapToRead() {
            return 0;
        }

        ParsedJob read();

        /** An outcome that makes solving needless. */
        default @Nullable T instead(ParsedJob parsed) {
            return null;
        }

        /** An outcome for a job that costs too much here. */
        default @Nullable T insteadAt(SearchCost cost, long workingBytes) {
            return null;
        }

        /** Whether a search is to end now. */
        default boolean mustStop() {
            return false;
        }

        /** Whose idle threads a search may borrow. */
        default @Nullable SolverPool pool() {
            return null;
        }

        T finish(Result result);
    }

    /** A task that never waits for a search's memory and never fails, since it can leave the job to another. */
    public interface QuickTask<T> extends Task<T> {
        T passOn();
    }

    private JobSolver() {}

    /**
     * Solves a job, waits for memory as it comes to need it, and gives the share back. If the heap runs out all the
     * same, it tries once more with the whole budget to itself. Whatever else goes wrong becomes a {@code failed} result.
     *
     * @param searchBudgetBytes bounds a search's tables. It is the same whatever else runs, and so is what a search proves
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
                        return quick.passOn();
                    } else if (e instanceof MemoryBudget.EvictedException evicted) {
                        minBytes = 2 * evicted.wantedBytes; // doubling bounds how often one search can lose its work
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
        T outcome = task.instead(parsed);
        if (outcome != null) {
            return outcome;
        }
        if (!(parsed instanceof Job job)) {
            return task.finish(Result.error(parsed.identity(), ((RejectedJob) parsed).error()));
        }
        SearchCost cost = job.puzzle().cost();
        long workingBytes = job.puzzle().workingBytes();
        outcome = task.insteadAt(cost, workingBytes);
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
        SolveResources resources = new SolveResources(
                searchBytes,
                task::mustStop,
                onGrowth,
                pool == null ? Runnable::run : pool::executeIfIdle,
                pool == null ? 0 : pool.helpers());
        return task.finish(resultOf(job, resources));
    }

    private static Result resultOf(Job job, SolveResources resources) {
        try {
            Answer answer = job.puzzle().solve(resources);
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

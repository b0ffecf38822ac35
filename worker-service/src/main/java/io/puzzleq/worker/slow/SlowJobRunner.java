package io.puzzleq.worker.slow;

import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.SolverPool;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs slow jobs on the slow lane's pool of threads. Only the lane's own thread calls it. */
final class SlowJobRunner {
    private static final Logger LOG = LoggerFactory.getLogger(SlowJobRunner.class);

    /**
     * One attempt at a job. It survives a failed commit, because its work took long. It is dropped if its partition is
     * lost.
     */
    final class Task implements JobSolver.Task<ResultRecords> {
        final JobRecord job;
        final TopicPartition partition;
        final int queue;
        final boolean alone;
        final boolean forCancelledJob;

        private final boolean hasExhaustedAttempts;
        private final long startedAt = context.time().nanos();
        private final MemoryBudget.Share share = context.slowMemory().share();
        private final OutputTopics outputs;
        private final FutureTask<ResultRecords> resultRecords = new FutureTask<>(this::solve) {
            @Override
            protected void done() {
                completions.release();
            }
        };
        private boolean loggedMemoryWait;
        private long readAt;

        private Task(SlowJob slow, OutputTopics outputs) {
            job = slow.record;
            partition = slow.partition;
            queue = slow.queue;
            alone = slow.mustRunAlone();
            hasExhaustedAttempts = slow.action().fails();
            forCancelledJob = context.isCancelled(job);
            this.outputs = outputs;
        }

        private ResultRecords solve() throws InterruptedException {
            ResultRecords solved = JobSolver.solve(this, share, share.totalBytes());
            if (!forCancelledJob && !hasExhaustedAttempts) {
                context.metrics().solved(solved.kind(), context.time().nanos() - readAt);
            }
            return solved;
        }

        @Override
        public long heapToRead() {
            return job.heapToRead();
        }

        @Override
        public ParsedJob read() {
            readAt = context.time().nanos();
            return job.decode();
        }

        @Override
        public @Nullable ResultRecords outcomeWithoutSolving(ParsedJob parsed) {
            if (forCancelledJob) {
                return finish(Result.cancelled(parsed.identity()));
            }
            return hasExhaustedAttempts
                    ? finish(Result.error(parsed.identity(), AttemptLimit.attemptLimitError(job)))
                    : null;
        }

        @Override
        public boolean mustStop() {
            return resultRecords.isCancelled();
        }

        @Override
        public SolverPool pool() {
            return threads;
        }

        @Override
        public ResultRecords finish(Result result) {
            return ResultRecords.of(job, result, outputs, new ResultEncoder());
        }

        long offset() {
            return job.record().offset();
        }

        boolean isDone() {
            return resultRecords.isDone();
        }

        /** Call this only once the task is done. */
        ResultRecords resultRecords() throws InterruptedException {
            try {
                return resultRecords.get();
            } catch (ExecutionException e) {
                JobError error = JobSolver.errorOf(Objects.requireNonNullElse(e.getCause(), e));
                return finish(Result.error(JobIdentity.UNKNOWN, error));
            }
        }

        private WorkerAnnouncement.RunningJob describe() {
            boolean waits = share.isWaiting();
            if (waits && !loggedMemoryWait) {
                loggedMemoryWait = true;
                LOG.info(
                        "{} is waiting for memory: searches share {} MiB; raise the heap with JAVA_OPTS=-Xmx...",
                        UserText.escape(job.name()),
                        share.totalBytes() >> 20);
            }
            BatchJobKey key = job.batchKey();
            return new WorkerAnnouncement.RunningJob(
                    key == null ? null : key.batch(),
                    key == null ? null : key.index(),
                    (context.time().nanos() - startedAt) / 1_000_000,
                    waits);
        }
    }

    private final LaneContext context;
    private final SolverPool threads;
    private final List<Task> tasks = new ArrayList<>();
    private final Semaphore completions = new Semaphore(0);

    SlowJobRunner(LaneContext context, BooleanSupplier fastLaneIsBusy) {
        this.context = context;
        threads = new SolverPool("puzzleq-search", context.threads(), fastLaneIsBusy);
    }

    void start(SlowJob job, OutputTopics outputs) {
        Task task = new Task(job, outputs);
        tasks.add(task);
        threads.execute(task.resultRecords);
    }

    /** Returns the running and the finished tasks, in the order in which they started. */
    List<Task> all() {
        return List.copyOf(tasks);
    }

    List<Task> running() {
        return tasks.stream().filter(task -> !task.isDone()).toList();
    }

    /** Also logs each task that waits for memory, once. */
    List<WorkerAnnouncement.RunningJob> describeRunning() {
        return running().stream().map(Task::describe).toList();
    }

    void drop(Predicate<Task> which) {
        tasks.removeIf(task -> {
            boolean dropped = which.test(task);
            if (dropped) {
                task.resultRecords.cancel(true);
            }
            return dropped;
        });
    }

    void awaitCompletion(Duration timeout) throws InterruptedException {
        if (completions.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            completions.drainPermits();
        }
    }

    void close() {
        drop(task -> true);
        threads.close();
    }
}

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
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.AttemptLimit;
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

/** The slow lane's threads, and the searches on them. Only the lane's own thread calls it. */
final class SlowJobRunner {
    private static final Logger LOG = LoggerFactory.getLogger(SlowJobRunner.class);

    /** It outlives a failed commit, since it took long, but not the loss of its partition. */
    final class Task implements JobSolver.Task<ResultRecords> {
        final JobRecord job;
        final TopicPartition partition;
        final int queue;
        final boolean alone;
        final boolean forCancelledJob;

        private final boolean condemned;
        private final long startedAt = System.nanoTime();
        private final MemoryBudget.Share share = context.slowMemory().share();
        private final OutputTopics destinations;
        private final FutureTask<ResultRecords> reply = new FutureTask<>(this::solve) {
            @Override
            protected void done() {
                endings.release();
            }
        };
        private boolean saidItWaits;
        private long readAt;

        private Task(SlowJob slow, OutputTopics destinations) {
            job = slow.job;
            partition = slow.partition;
            queue = slow.queue;
            alone = slow.mustRunAlone();
            condemned = slow.deaths.size() >= AttemptLimit.FATAL;
            forCancelledJob = context.isCancelled(job);
            this.destinations = destinations;
        }

        private ResultRecords solve() throws InterruptedException {
            ResultRecords solved = JobSolver.solve(this, share, share.totalBytes());
            if (!forCancelledJob && !condemned) {
                context.metrics().solved(solved.kind(), System.nanoTime() - readAt);
            }
            return solved;
        }

        @Override
        public long heapToRead() {
            return job.heapToRead();
        }

        @Override
        public ParsedJob read() {
            readAt = System.nanoTime();
            return job.decode();
        }

        @Override
        public @Nullable ResultRecords instead(ParsedJob entry) {
            if (forCancelledJob) {
                return finish(Result.cancelled(entry.identity()));
            }
            return condemned ? finish(Result.error(entry.identity(), AttemptLimit.condemn(job))) : null;
        }

        @Override
        public boolean mustStop() {
            return reply.isCancelled();
        }

        @Override
        public SolverPool pool() {
            return threads;
        }

        @Override
        public ResultRecords finish(Result result) {
            return ResultRecords.to(job, result, destinations, new ResultEncoder());
        }

        long offset() {
            return job.record().offset();
        }

        boolean isDone() {
            return reply.isDone();
        }

        /** Once it is done. */
        ResultRecords reply() throws InterruptedException {
            try {
                return reply.get();
            } catch (ExecutionException e) {
                JobError problem = JobSolver.errorOf(Objects.requireNonNullElse(e.getCause(), e));
                return finish(Result.error(JobIdentity.UNKNOWN, problem));
            }
        }

        private WorkerAnnouncement.RunningJob describe() {
            boolean waits = share.isWaiting();
            if (waits && !saidItWaits) {
                saidItWaits = true;
                LOG.info(
                        "{} is waiting for memory: searches share {} MiB; raise the heap with JAVA_OPTS=-Xmx...",
                        UserText.escape(job.name()),
                        share.totalBytes() >> 20);
            }
            return new WorkerAnnouncement.RunningJob(job.place(), (System.nanoTime() - startedAt) / 1_000_000, waits);
        }
    }

    private final LaneContext context;
    private final SolverPool threads;
    private final List<Task> searches = new ArrayList<>();
    private final Semaphore endings = new Semaphore(0);

    SlowJobRunner(LaneContext context, BooleanSupplier fastLaneIsBusy) {
        this.context = context;
        threads = new SolverPool("puzzleq-search", context.threads(), fastLaneIsBusy);
    }

    void start(SlowJob job, OutputTopics destinations) {
        Task search = new Task(job, destinations);
        searches.add(search);
        threads.execute(search.reply);
    }

    /** Running and done, in the order of their starts. */
    List<Task> all() {
        return List.copyOf(searches);
    }

    List<Task> running() {
        return searches.stream().filter(search -> !search.isDone()).toList();
    }

    /** Also logs those that wait for memory, once each. */
    List<WorkerAnnouncement.RunningJob> describeRunning() {
        return running().stream().map(Task::describe).toList();
    }

    void drop(Predicate<Task> which) {
        searches.removeIf(search -> {
            boolean dropped = which.test(search);
            if (dropped) {
                search.reply.cancel(true);
            }
            return dropped;
        });
    }

    void awaitAnEnding(Duration timeout) throws InterruptedException {
        if (endings.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            endings.drainPermits();
        }
    }

    void close() {
        drop(search -> true);
        threads.close();
    }
}

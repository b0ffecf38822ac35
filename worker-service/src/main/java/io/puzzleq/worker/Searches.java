package io.puzzleq.worker;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.UserText;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.SolverPool;
import io.puzzleq.kafka.Announcement;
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
final class Searches {
    private static final Logger LOG = LoggerFactory.getLogger(Searches.class);

    /** It outlives a failed commit, since it took long, but not the loss of its partition. */
    final class Search implements JobSolver.Task<Reply> {
        final JobRecord job;
        final TopicPartition partition;
        final int queue;
        final boolean alone;
        final boolean forCancelledJob;

        private final boolean condemned;
        private final long startedAt = System.nanoTime();
        private final MemoryBudget.Share share = context.slowMemory().share();
        private final Destinations destinations;
        private final FutureTask<Reply> reply = new FutureTask<>(this::solve) {
            @Override
            protected void done() {
                endings.release();
            }
        };
        private boolean saidItWaits;
        private long readAt;

        private Search(SlowJob slow, Destinations destinations) {
            job = slow.job;
            partition = slow.partition;
            queue = slow.queue;
            alone = slow.mustRunAlone();
            condemned = slow.deaths.size() >= Deaths.FATAL;
            forCancelledJob = context.isCancelled(job);
            this.destinations = destinations;
        }

        private Reply solve() throws InterruptedException {
            Reply solved = JobSolver.solve(this, share, share.totalBytes());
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
        public Entry read() {
            readAt = System.nanoTime();
            return job.decode();
        }

        @Override
        public @Nullable Reply instead(Entry entry) {
            if (forCancelledJob) {
                return finish(Result.cancelled(entry.identity()));
            }
            return condemned ? finish(Result.error(entry.identity(), Deaths.condemn(job))) : null;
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
        public Reply finish(Result result) {
            return Reply.to(job, result, destinations, new ResultEncoder());
        }

        long offset() {
            return job.record().offset();
        }

        boolean isDone() {
            return reply.isDone();
        }

        /** Once it is done. */
        Reply reply() throws InterruptedException {
            try {
                return reply.get();
            } catch (ExecutionException e) {
                Problem problem = JobSolver.problemOf(Objects.requireNonNullElse(e.getCause(), e));
                return finish(Result.error(Identity.UNKNOWN, problem));
            }
        }

        private Announcement.Search describe() {
            boolean waits = share.isWaiting();
            if (waits && !saidItWaits) {
                saidItWaits = true;
                LOG.info(
                        "{} is waiting for memory: searches share {} MiB; raise the heap with JAVA_OPTS=-Xmx...",
                        UserText.escape(job.name()),
                        share.totalBytes() >> 20);
            }
            return new Announcement.Search(job.place(), (System.nanoTime() - startedAt) / 1_000_000, waits);
        }
    }

    private final LaneContext context;
    private final SolverPool threads;
    private final List<Search> searches = new ArrayList<>();
    private final Semaphore endings = new Semaphore(0);

    Searches(LaneContext context, BooleanSupplier fastLaneIsBusy) {
        this.context = context;
        threads = new SolverPool("puzzleq-search", context.threads(), fastLaneIsBusy);
    }

    void start(SlowJob job, Destinations destinations) {
        Search search = new Search(job, destinations);
        searches.add(search);
        threads.execute(search.reply);
    }

    /** Running and done, in the order of their starts. */
    List<Search> all() {
        return List.copyOf(searches);
    }

    List<Search> running() {
        return searches.stream().filter(search -> !search.isDone()).toList();
    }

    /** Also logs those that wait for memory, once each. */
    List<Announcement.Search> describeRunning() {
        return running().stream().map(Search::describe).toList();
    }

    void drop(Predicate<Search> which) {
        searches.removeIf(search -> {
            boolean dropped = which.test(search);
            if (dropped) {
                search.reply.cancel(true);
            }
            return dropped;
        });
    }

    void awaitAnEnding(Duration patience) throws InterruptedException {
        if (endings.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS)) {
            endings.drainPermits();
        }
    }

    void close() {
        drop(search -> true);
        threads.close();
    }
}

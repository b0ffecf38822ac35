package io.puzzleq.worker.slow;

import io.puzzleq.jobs.solve.SolverPool;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.OutputTopics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs slow jobs on the slow lane's pool of threads. Only the lane's own thread calls it. */
final class SlowJobRunner {
    private static final Logger LOG = LoggerFactory.getLogger(SlowJobRunner.class);

    /** A search stops within milliseconds. A job that never checks gets this long to finish. */
    private static final Duration STOP_TIMEOUT = Duration.ofMillis(700);

    private static final Duration SAVE_TIMEOUT = Duration.ofMillis(1500);

    private final LaneContext context;
    private final SolverPool threads;
    private final ExecutorService cancelledJobs = Executors.newSingleThreadExecutor(Threads.named("puzzleq-cancelled"));
    private final List<SlowTask> tasks = new ArrayList<>();
    private final Semaphore completions = new Semaphore(0);

    SlowJobRunner(LaneContext context, BooleanSupplier fastLaneIsBusy) {
        this.context = context;
        threads = new SolverPool("puzzleq-search", context.threads(), fastLaneIsBusy);
    }

    void start(SlowJob job, OutputTopics outputs) {
        SlowTask task = new SlowTask(context, job, outputs, threads, completions::release);
        tasks.add(task);
        (task.forCancelledJob ? cancelledJobs : threads).execute(task.outcome);
    }

    /** Returns the running and the finished tasks, in the order in which they started. */
    List<SlowTask> all() {
        return List.copyOf(tasks);
    }

    /** Returns the tasks that run or are held. */
    List<SlowTask> unfinished() {
        return tasks.stream()
                .filter(task -> !task.isDone() && !task.forCancelledJob)
                .toList();
    }

    /** Returns the tasks that have a search thread. */
    List<SlowTask> running() {
        return unfinished().stream().filter(task -> !task.isHeld()).toList();
    }

    List<SlowTask> held() {
        return unfinished().stream().filter(SlowTask::isHeld).toList();
    }

    /** Call this after tasks have been held or resumed, and now and then for those that have ended. */
    void resizePool() {
        threads.setHeldJobs(held().size());
    }

    boolean isAnsweringCancelledJob() {
        return tasks.stream().anyMatch(task -> !task.isDone() && task.forCancelledJob);
    }

    /** Stops these tasks, and waits until their state is stored. Those that have a result stay, and the others are dropped. */
    void stopAndSave(Predicate<SlowTask> which) {
        List<SlowTask> stopping = tasks.stream().filter(which).toList();
        stopping.forEach(SlowTask::stop);
        long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
        while (stopping.stream().anyMatch(task -> !task.isDone() && !task.isWaitingForMemory())
                && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(1_000_000);
        }
        List<SlowTask> unfinished =
                stopping.stream().filter(task -> task.resultRecords() == null).toList();
        CompletableFuture<?> saved = CompletableFuture.allOf(
                unfinished.stream().map(task -> task.checkpointer.save()).toArray(CompletableFuture<?>[]::new));
        drop(unfinished::contains);
        try {
            KafkaFailures.await(saved, SAVE_TIMEOUT);
        } catch (KafkaException e) {
            LOG.debug("the next owner goes on from earlier checkpoints", e);
        }
    }

    void drop(Predicate<SlowTask> which) {
        tasks.removeIf(task -> {
            boolean dropped = which.test(task);
            if (dropped) {
                task.abandon();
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
        cancelledJobs.shutdownNow();
    }
}

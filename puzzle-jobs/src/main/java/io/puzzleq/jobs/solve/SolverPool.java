package io.puzzleq.jobs.solve;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** A pool of threads that solve jobs. While a thread has no job, it can help with another job's search. */
public final class SolverPool implements Executor, AutoCloseable {
    private final int threads;
    private final ThreadPoolExecutor pool;
    private volatile int heldJobs;
    private final BooleanSupplier otherThreadsAreBusy;

    /** Counts the tasks that are running or queued. */
    private final AtomicInteger tasks = new AtomicInteger();

    /**
     * Is 1 on a thread that runs a helper task. That task is not counted when it queues its own continuation, because
     * it is about to end.
     */
    private final ThreadLocal<Integer> ownHelperTasks = ThreadLocal.withInitial(() -> 0);

    /** @param otherThreadsAreBusy whether threads outside this pool have work */
    public SolverPool(String name, int threads, BooleanSupplier otherThreadsAreBusy) {
        this.threads = threads;
        this.otherThreadsAreBusy = otherThreadsAreBusy;
        pool = new ThreadPoolExecutor(
                threads, Integer.MAX_VALUE, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Threads.named(name));
    }

    @Override
    public void execute(Runnable job) {
        tasks.incrementAndGet();
        pool.execute(() -> {
            try {
                job.run();
            } finally {
                tasks.decrementAndGet();
            }
        });
    }

    /** A job that is held keeps its thread and uses no core, so the pool gets another thread for each. */
    public void setHeldJobs(int count) {
        if (count != heldJobs) {
            heldJobs = count;
            pool.setCorePoolSize(threads + count);
        }
    }

    public int helpers() {
        return threads - 1;
    }

    public void executeIfIdle(Runnable helperTask) {
        if (tasks.get() - heldJobs - ownHelperTasks.get() >= threads || otherThreadsAreBusy.getAsBoolean()) {
            throw new RejectedExecutionException();
        }
        execute(() -> {
            ownHelperTasks.set(1);
            try {
                helperTask.run();
            } finally {
                ownHelperTasks.set(0);
            }
        });
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}

package io.puzzleq.jobs.solve;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Threads that solve jobs, and help with others' searches while no job needs them. */
public final class SolverPool implements Executor, AutoCloseable {
    private final int threads;
    private final ExecutorService pool;
    private final BooleanSupplier coresAreTaken;

    /** Tasks that run or wait. */
    private final AtomicInteger tasks = new AtomicInteger();

    /** 1 on a thread that is helping, since its own place is free for its next stint. */
    private final ThreadLocal<Integer> ownPlace = ThreadLocal.withInitial(() -> 0);

    /** @param coresAreTaken whether threads outside this pool have work */
    public SolverPool(String name, int threads, BooleanSupplier coresAreTaken) {
        this.threads = threads;
        this.coresAreTaken = coresAreTaken;
        pool = Executors.newFixedThreadPool(threads, Threads.named(name));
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

    int helpers() {
        return threads - 1;
    }

    void lend(Runnable stint) {
        if (tasks.get() - ownPlace.get() >= threads || coresAreTaken.getAsBoolean()) {
            throw new RejectedExecutionException();
        }
        execute(() -> {
            ownPlace.set(1);
            try {
                stint.run();
            } finally {
                ownPlace.set(0);
            }
        });
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}

package io.puzzleq.solver.internal.parallel;

import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on the calling thread and on helper threads, and hands their results to the caller in order. */
public final class OrderedTaskRunner {
    /* The thread that makes a runner is its owner. Any thread may claim the next task, but only the owner consumes results,
     * and in the tasks' order. So the number of helpers never changes what is computed.
     *
     * A helper goes to the back of its executor's queue after each time slice, so other work on that executor never waits
     * long. The owner runs tasks too, so it never waits for a helper that has not started. */

    private static final long TIME_SLICE_NANOS = 20_000_000;

    /** Shorter work is not worth waking a helper for. The owner also waits this long after the executor rejects one. */
    private static final long HELPER_DELAY_NANOS = 5_000_000;

    private static final int MAX_TASKS_AHEAD_PER_THREAD = 16;

    /** A task must read only data that no longer changes. It reports its work to {@code spend}, which may throw to end it. */
    public interface Task<T> {
        T run(long number, LongConsumer spend);
    }

    private final HelperThreads helpers;
    private final LongSupplier nanoClock;
    private final Thread owner = Thread.currentThread();
    private final AtomicInteger submittedHelpers = new AtomicInteger();
    private int tasksAheadPerThread = MAX_TASKS_AHEAD_PER_THREAD;
    private long nextSubmitNanos;
    private volatile @Nullable TaskList<?> current;

    /** The calling thread becomes the owner. The clock reads like {@link System#nanoTime}, and any thread may call it. */
    public OrderedTaskRunner(HelperThreads helpers, LongSupplier nanoClock) {
        this.helpers = helpers;
        this.nanoClock = nanoClock;
        nextSubmitNanos = nanoClock.getAsLong() + HELPER_DELAY_NANOS;
    }

    /** Runs work that has no deadline and is known to be long, so helpers are asked for at once. Its results may be large, so few of them wait. */
    public static <T> void runInOrder(HelperThreads helpers, int tasks, IntFunction<T> task, Consumer<T> consumer) {
        OrderedTaskRunner runner = new OrderedTaskRunner(helpers, System::nanoTime);
        runner.nextSubmitNanos -= HELPER_DELAY_NANOS;
        runner.tasksAheadPerThread = 2;
        runner.run(tasks, work -> {}, (number, spend) -> task.apply((int) number), consumer);
    }

    /**
     * Runs the tasks, and must be called by the owner. An exception from a task on any thread ends the run and is thrown
     * here.
     *
     * @param spend is told of the owner's work and waiting, and may throw to end the run
     */
    public <T> void run(long tasks, LongConsumer spend, Task<T> task, Consumer<T> consumer) {
        TaskList<T> list = new TaskList<>(tasks, task);
        current = list;
        try {
            while (list.consumed < tasks) {
                T result = list.results.getAndSet(list.slot(list.consumed), null);
                if (result != null) {
                    consumer.accept(result);
                    list.consumed++;
                    continue;
                }
                submitHelpers();
                if (!list.runNext(spend)) {
                    list.rethrowHelperFailure();
                    LockSupport.parkNanos(20_000);
                    spend.accept(50_000);
                }
            }
        } finally {
            current = null;
        }
    }

    private void submitHelpers() {
        for (int wanted = helpers.maxThreads() - submittedHelpers.get();
                wanted > 0 && nanoClock.getAsLong() - nextSubmitNanos >= 0;
                wanted--) {
            submittedHelpers.incrementAndGet();
            if (!submitHelper()) {
                nextSubmitNanos = nanoClock.getAsLong() + HELPER_DELAY_NANOS;
            }
        }
    }

    private boolean submitHelper() {
        try {
            helpers.executor().execute(this::help);
            return true;
        } catch (RejectedExecutionException busy) {
            submittedHelpers.decrementAndGet();
            return false;
        }
    }

    private void help() {
        if (Thread.currentThread() == owner) {
            // The executor ran the helper on the owner's thread. The helper gives up, because its tasks would not check
            // the
            // deadline or notice a cancel.
            submittedHelpers.decrementAndGet();
            nextSubmitNanos = nanoClock.getAsLong() + HELPER_DELAY_NANOS;
            return;
        }
        long end = nanoClock.getAsLong() + TIME_SLICE_NANOS;
        for (TaskList<?> list = current; list != null && list.runNextAsHelper(); list = current) {
            if (nanoClock.getAsLong() - end >= 0) {
                submitHelper();
                return;
            }
        }
        submittedHelpers.decrementAndGet();
    }

    private final class TaskList<T> {
        final AtomicReferenceArray<@Nullable T> results =
                new AtomicReferenceArray<>(tasksAheadPerThread * (helpers.maxThreads() + 1));
        volatile long consumed;
        private final long tasks;
        private final Task<T> task;
        private final AtomicLong claimed = new AtomicLong();
        private volatile @Nullable Throwable failure;

        TaskList(long tasks, Task<T> task) {
            this.tasks = tasks;
            this.task = task;
        }

        int slot(long number) {
            return (int) (number % results.length());
        }

        /** Returns false if no task can start now. */
        boolean runNext(LongConsumer spend) {
            for (long next = claimed.get(); next < Math.min(tasks, consumed + results.length()); next = claimed.get()) {
                if (claimed.compareAndSet(next, next + 1)) {
                    results.set(slot(next), task.run(next, spend));
                    return true;
                }
            }
            return false;
        }

        boolean runNextAsHelper() {
            try {
                return runNext(work -> {
                    if (current != this) {
                        throw new CancellationException("the owner has ended this run");
                    }
                });
            } catch (RuntimeException | Error e) {
                failure = e;
                return false;
            }
        }

        void rethrowHelperFailure() {
            if (failure instanceof Error e) {
                throw e;
            }
            if (failure instanceof RuntimeException e) {
                throw e;
            }
        }
    }
}

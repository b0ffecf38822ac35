package io.puzzleq.solver.internal.search;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One search's own thread, and the helpers that it may borrow. Helpers never change what the search finds. */
public final class Team {
    /* Work is a numbered list of tasks. Anyone may do the next, but only the search's thread takes their outcomes, and in
     * order. A helper goes to the back of its executor's line after each short stint, so other work there never waits
     * long, and the search never waits for a helper that has not started. */

    private static final long STINT_NANOS = 20_000_000;

    /** Shorter searches are not worth waking a thread for. */
    private static final long HIRING_NANOS = 5_000_000;

    private static final int TASKS_AHEAD_EACH = 16;

    /** A task reads only what no longer changes, and tells {@code spend} of its work, which may end it. */
    interface Task<T> {
        T run(long number, LongConsumer spend);
    }

    private final Executor executor;
    private final int helpers;
    private final Thread searcher = Thread.currentThread();
    private final AtomicInteger hired = new AtomicInteger();
    private long hireFrom = System.nanoTime() + HIRING_NANOS;
    private volatile @Nullable Round<?> current;

    /** For the search's thread. */
    public Team(Executor executor, int helpers) {
        this.executor = executor;
        this.helpers = helpers;
    }

    public static Team alone() {
        return new Team(Runnable::run, 0);
    }

    /** For work with no deadline that is known to be long enough for helpers. */
    public static <T> void runInOrder(
            Executor executor, int helpers, int tasks, IntFunction<T> task, Consumer<T> taker) {
        Team team = new Team(executor, helpers);
        team.hireFrom = System.nanoTime();
        team.runSpending(tasks, work -> {}, (number, spend) -> task.apply((int) number), taker);
    }

    /** For the search's thread. */
    <T> void run(long tasks, Allowance allowance, Task<T> task, Consumer<T> taker) {
        runSpending(tasks, allowance::spend, task, taker);
    }

    private <T> void runSpending(long tasks, LongConsumer spend, Task<T> task, Consumer<T> taker) {
        Round<T> round = new Round<>(tasks, task);
        current = round;
        try {
            while (round.taken < tasks) {
                T outcome = round.outcomes.getAndSet(round.slot(round.taken), null);
                if (outcome != null) {
                    taker.accept(outcome);
                    round.taken++;
                    continue;
                }
                hire();
                if (!round.doOne(spend)) {
                    round.throwHelpersFailure();
                    LockSupport.parkNanos(20_000);
                    spend.accept(50_000);
                }
            }
        } finally {
            current = null;
        }
    }

    private void hire() {
        for (int wanted = helpers - hired.get(); wanted > 0 && System.nanoTime() - hireFrom >= 0; wanted--) {
            hired.incrementAndGet();
            if (!enlist()) {
                hireFrom = System.nanoTime() + HIRING_NANOS;
            }
        }
    }

    private boolean enlist() {
        try {
            executor.execute(this::help);
            return true;
        } catch (RejectedExecutionException busy) {
            hired.decrementAndGet();
            return false;
        }
    }

    private void help() {
        if (Thread.currentThread() == searcher) {
            // An executor that runs tasks in their caller: here they would be deaf to the deadline.
            hired.decrementAndGet();
            hireFrom = System.nanoTime() + HIRING_NANOS;
            return;
        }
        long end = System.nanoTime() + STINT_NANOS;
        for (Round<?> round = current; round != null && round.helpOnce(); round = current) {
            if (System.nanoTime() - end >= 0) {
                enlist();
                return;
            }
        }
        hired.decrementAndGet();
    }

    private final class Round<T> {
        final AtomicReferenceArray<@Nullable T> outcomes = new AtomicReferenceArray<>(TASKS_AHEAD_EACH * (helpers + 1));
        volatile long taken;
        private final long tasks;
        private final Task<T> task;
        private final AtomicLong claimed = new AtomicLong();
        private volatile @Nullable Throwable failure;

        Round(long tasks, Task<T> task) {
            this.tasks = tasks;
            this.task = task;
        }

        int slot(long number) {
            return (int) (number % outcomes.length());
        }

        /** Returns false if no task can start now. */
        boolean doOne(LongConsumer spend) {
            for (long next = claimed.get(); next < Math.min(tasks, taken + outcomes.length()); next = claimed.get()) {
                if (claimed.compareAndSet(next, next + 1)) {
                    outcomes.set(slot(next), task.run(next, spend));
                    return true;
                }
            }
            return false;
        }

        boolean helpOnce() {
            try {
                return doOne(work -> {
                    if (current != this) {
                        throw new Allowance.ExhaustedException();
                    }
                });
            } catch (RuntimeException | Error e) {
                failure = e;
                return false;
            }
        }

        void throwHelpersFailure() {
            if (failure instanceof Error e) {
                throw e;
            }
            if (failure instanceof RuntimeException e) {
                throw e;
            }
        }
    }
}

package io.puzzleq.worker.lane;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Gives equal time to the queues that have work, by always choosing the one that has had least. */
final class FairShareScheduler {
    /**
     * A queue that has no work for a moment keeps up to this much of its credit or debt. A longer pause earns it no
     * more.
     */
    private static final long MAX_CARRY_OVER_NANOS = 250_000_000;

    private final long[] usedNanos;

    FairShareScheduler(int queues) {
        usedNanos = new long[queues];
    }

    void charge(int queue, long nanos) {
        usedNanos[queue] += nanos;
    }

    long usedNanos(int queue) {
        return usedNanos[queue];
    }

    /** Call this regularly, so that a queue earns no credit while it has nothing waiting. */
    void settle(IntPredicate hasWaitingWork) {
        int least = next(hasWaitingWork, queue -> 0);
        long leastNanos = least < 0 ? 0 : usedNanos[least];
        for (int queue = 0; queue < usedNanos.length; queue++) {
            long ahead = least < 0 ? 0 : usedNanos[queue] - leastNanos;
            usedNanos[queue] = hasWaitingWork.test(queue)
                    ? ahead
                    : Math.max(-MAX_CARRY_OVER_NANOS, Math.min(MAX_CARRY_OVER_NANOS, ahead));
        }
    }

    /**
     * Returns the candidate whose turn it is, or -1 if there is none.
     *
     * @param reservedNanos time that a queue is about to use, and has not been charged yet
     */
    int next(IntPredicate isCandidate, IntToLongFunction reservedNanos) {
        int next = -1;
        long nextNanos = Long.MAX_VALUE;
        for (int queue = 0; queue < usedNanos.length; queue++) {
            long nanos = isCandidate.test(queue) ? usedNanos[queue] + reservedNanos.applyAsLong(queue) : Long.MAX_VALUE;
            if (nanos < nextNanos) {
                next = queue;
                nextNanos = nanos;
            }
        }
        return next;
    }
}

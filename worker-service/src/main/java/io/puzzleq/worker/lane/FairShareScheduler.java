package io.puzzleq.worker.lane;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Gives equal time to the queues that have work, by always choosing the one that has had least. */
public final class FairShareScheduler {
    /**
     * A queue that has no work for a moment keeps up to this much of its credit or debt. A longer pause earns it no
     * more.
     */
    private static final long MAX_CARRY_OVER_NANOS = 250_000_000;

    private final long[] usedNanos;

    public FairShareScheduler(int queues) {
        usedNanos = new long[queues];
    }

    public void charge(int queue, long nanos) {
        usedNanos[queue] += nanos;
    }

    public long usedNanos(int queue) {
        return usedNanos[queue];
    }

    /**
     * Returns the queue whose turn it is, or -1 if none has work.
     *
     * @param reservedNanos time that a queue is about to use, and has not been charged yet
     */
    public int next(IntPredicate hasWork, IntToLongFunction reservedNanos) {
        int next = -1;
        long nextNanos = Long.MAX_VALUE;
        long least = Long.MAX_VALUE;
        for (int queue = 0; queue < usedNanos.length; queue++) {
            if (hasWork.test(queue)) {
                least = Math.min(least, usedNanos[queue]);
                long nanos = usedNanos[queue] + reservedNanos.applyAsLong(queue);
                if (nanos < nextNanos) {
                    next = queue;
                    nextNanos = nanos;
                }
            }
        }
        for (int queue = 0; queue < usedNanos.length; queue++) {
            long ahead = next < 0 ? 0 : usedNanos[queue] - least;
            usedNanos[queue] = hasWork.test(queue)
                    ? ahead
                    : Math.max(-MAX_CARRY_OVER_NANOS, Math.min(MAX_CARRY_OVER_NANOS, ahead));
        }
        return next;
    }
}

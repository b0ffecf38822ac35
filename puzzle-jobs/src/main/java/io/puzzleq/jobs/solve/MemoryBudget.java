package io.puzzleq.jobs.solve;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/** A budget of heap that concurrent solves share. A job that wants more than all of it runs alone. Thread-safe. */
public final class MemoryBudget {
    /*
     * A share can ask for more while it holds memory, and waiting shares are served oldest first. That deadlocks when
     * every holder waits for more. Only then is the youngest holder evicted, and it loses its work. The oldest is never
     * evicted, so it finishes.
     */

    /** Requests up to this size are not counted. Most jobs are this small, and they can't exhaust the heap. */
    private static final long MAX_UNCOUNTED_BYTES = 1 << 20;

    private final long totalBytes;
    private final LongSupplier nanoClock;
    private final NavigableSet<Share> oldestFirst = new TreeSet<>(Comparator.comparingLong(share -> share.sequence));
    private long freeBytes;
    private long lastSequence;
    private long waitedNanos;

    /** Tells a share's thread to drop what it has built, and then {@linkplain Share#startOverWith start over}. */
    static final class EvictedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        final long wantedBytes;

        private EvictedException(long wantedBytes) {
            super(null, null, false, false);
            this.wantedBytes = wantedBytes;
        }
    }

    public MemoryBudget(long bytes) {
        this(bytes, System::nanoTime);
    }

    MemoryBudget(long bytes, LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        totalBytes = Math.max(MAX_UNCOUNTED_BYTES, bytes);
        freeBytes = totalBytes;
    }

    /**
     * Returns a budget of a third of the heap. The rest is for quick jobs, and for records that are being read or
     * written.
     */
    public static MemoryBudget ofHeap() {
        return new MemoryBudget(Runtime.getRuntime().maxMemory() / 3);
    }

    public long totalBytes() {
        return totalBytes;
    }

    /** How many shares are waiting now. */
    public synchronized int waiting() {
        return (int) oldestFirst.stream().filter(Share::isWaiting).count();
    }

    /** The sum of all waits that have ended. */
    public synchronized double waitedSeconds() {
        return waitedNanos / 1e9;
    }

    /** Returns an empty share, for use by one thread. */
    public Share share() {
        return new Share();
    }

    private synchronized void grow(Share share, long bytes) throws InterruptedException {
        register(share);
        if (isNext(share) && tryGrow(share, bytes)) {
            // A share that need not wait must never show as waiting, even for a moment.
            return;
        }
        share.wanted = bytes;
        long start = nanoClock.getAsLong();
        try {
            while (!isNext(share) || bytes - share.held > freeBytes) {
                if (share.evicted) {
                    throw new EvictedException(bytes);
                }
                if (!evictIfDeadlocked() || !share.evicted) {
                    wait();
                }
            }
            hold(share, bytes);
        } finally {
            waitedNanos += nanoClock.getAsLong() - start;
            share.wanted = 0;
            share.evicted = false;
            notifyAll();
        }
    }

    private synchronized boolean tryGrow(Share share, long bytes) {
        boolean fits = bytes - share.held <= freeBytes;
        if (fits) {
            register(share);
            hold(share, bytes);
        }
        return fits;
    }

    private void register(Share share) {
        if (share.sequence == 0) {
            share.sequence = ++lastSequence;
            oldestFirst.add(share);
        }
    }

    private boolean isNext(Share share) {
        return oldestFirst.headSet(share).stream().noneMatch(Share::isWaiting);
    }

    private boolean evictIfDeadlocked() {
        Share next = oldestFirst.stream().filter(Share::isWaiting).findFirst().orElseThrow();
        if (next.wanted - next.held <= freeBytes
                || oldestFirst.stream().anyMatch(share -> share.held > 0 && (!share.isWaiting() || share.evicted))) {
            return false;
        }
        oldestFirst.descendingSet().stream()
                .filter(share -> share.held > 0 && share != next)
                .findFirst()
                .orElseThrow()
                .evicted = true;
        notifyAll();
        return true;
    }

    private synchronized void hold(Share share, long bytes) {
        freeBytes += share.held - bytes;
        share.held = bytes;
        notifyAll();
    }

    private synchronized void release(Share share) {
        hold(share, 0);
        oldestFirst.remove(share);
        share.sequence = 0;
    }

    /** The memory that one job holds. */
    public final class Share implements AutoCloseable {
        private long sequence;
        private volatile long held;
        private volatile long wanted;
        private boolean evicted;

        /**
         * Waits until the share holds at least this much. It first releases what it holds, but keeps its place in the
         * queue.
         */
        public void startOverWith(long bytes) throws InterruptedException {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (counted(bytes) > held) {
                hold(this, 0);
                grow(this, counted(bytes));
            }
        }

        /**
         * Waits for more memory while keeping what the share holds. An interrupt counts as an eviction, and the thread
         * stays interrupted.
         */
        void growTo(long bytes) {
            try {
                if (counted(bytes) > held) {
                    grow(this, counted(bytes));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new EvictedException(bytes);
            }
        }

        /** Grows to this size if the memory is free now, and never waits. */
        public boolean tryGrowTo(long bytes) {
            return bytes <= totalBytes && (counted(bytes) <= held || tryGrow(this, bytes));
        }

        private long counted(long bytes) {
            return bytes <= MAX_UNCOUNTED_BYTES ? 0 : Math.min(totalBytes, bytes);
        }

        /** May be called from any thread. */
        public boolean holdsMemory() {
            return held > 0;
        }

        /** May be called from any thread. */
        public boolean isWaiting() {
            return wanted > 0;
        }

        public long totalBytes() {
            return totalBytes;
        }

        @Override
        public void close() {
            if (sequence != 0) {
                release(this);
            }
        }
    }
}

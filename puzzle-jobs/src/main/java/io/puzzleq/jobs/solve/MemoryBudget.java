package io.puzzleq.jobs.solve;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Heap that solves share. A job that wants more than all of it runs alone. Safe for all threads. */
public final class MemoryBudget {
    /* Shares grow while they hold memory, and are served oldest first. That can deadlock: every holder waits for more.
     * Then, and only then, the youngest holder is evicted and loses its work. The oldest never is, so it finishes. */

    /** Needs up to here are not counted: they are most jobs, and no threat. */
    private static final long MAX_UNCOUNTED_BYTES = 1 << 20;

    private final long totalBytes;
    private final NavigableSet<Share> oldestFirst = new TreeSet<>(Comparator.comparingLong(share -> share.sequence));
    private long freeBytes;
    private long lastSequence;
    private long waitedNanos;

    /** The share must let go of what it has built, and then {@linkplain Share#startOverWith start over}. */
    static final class EvictedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        final long wantedBytes;

        private EvictedException(long wantedBytes) {
            super(null, null, false, false);
            this.wantedBytes = wantedBytes;
        }
    }

    public MemoryBudget(long bytes) {
        totalBytes = Math.max(MAX_UNCOUNTED_BYTES, bytes);
        freeBytes = totalBytes;
    }

    /** The rest of the heap is for quick jobs, and for records on their way in and out. */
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

    /** An empty share, for one thread. */
    public Share share() {
        return new Share();
    }

    private synchronized void grow(Share share, long bytes) throws InterruptedException {
        register(share);
        if (isNext(share) && tryGrow(share, bytes)) {
            return; // before it shows as waiting, even for a moment
        }
        share.wanted = bytes;
        long start = System.nanoTime();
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
            waitedNanos += System.nanoTime() - start;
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

    /** What one job holds. */
    public final class Share implements AutoCloseable {
        private long sequence;
        private long held;
        private volatile long wanted;
        private boolean evicted;

        /** Waits until it holds at least this much. It first gives back what it has, but keeps its place in line. */
        public void startOverWith(long bytes) throws InterruptedException {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (counted(bytes) > held) {
                hold(this, 0);
                grow(this, counted(bytes));
            }
        }

        /** Waits for more, and keeps what it has. An interrupt counts as an eviction, and stays pending. */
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

        /** Takes this much if it is free now. */
        public boolean tryGrowTo(long bytes) {
            return bytes <= totalBytes && (counted(bytes) <= held || tryGrow(this, bytes));
        }

        private long counted(long bytes) {
            return bytes <= MAX_UNCOUNTED_BYTES ? 0 : Math.min(totalBytes, bytes);
        }

        /** For any thread. */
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

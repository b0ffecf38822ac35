package io.puzzleq.jobs.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads jobs on a thread of its own, so that the caller can commit or print while the input is idle. The reader waits
 * whenever the caller falls behind.
 */
public final class ReadAhead implements AutoCloseable {
    private static final long CAPACITY_BYTES = 1 << 19;

    private final Thread thread;
    private List<PendingJob> items = new ArrayList<>();
    private long bytes;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    public ReadAhead(JobReader reader) {
        thread = new Thread(() -> fill(reader), "puzzleq-reader");
        thread.setDaemon(true); // a read from stdin can't be interrupted
        thread.start();
    }

    private void fill(JobReader reader) {
        Throwable cause = null;
        try {
            PendingJob job = reader.next();
            while (job != null && put(job)) {
                job = reader.next();
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            cause = e;
        }
        synchronized (this) {
            failure = cause;
            ended = true;
            notifyAll();
        }
    }

    private synchronized boolean put(PendingJob job) throws InterruptedException {
        items.add(job);
        bytes += job.bytes();
        while (bytes >= CAPACITY_BYTES && !closed) {
            notifyAll();
            wait();
        }
        return !closed;
    }

    /**
     * Waits for a full load, but no longer than given, and takes what there is. Returns null at a clean end. A read
     * error is thrown once all jobs before it have been taken.
     */
    public synchronized @Nullable List<PendingJob> take(long waitMillis) throws IOException, InterruptedException {
        if (!ended && bytes < CAPACITY_BYTES && waitMillis > 0) {
            wait(waitMillis);
        }
        if (items.isEmpty() && ended) {
            rethrowFailure();
            return null;
        }
        return takeAtOnce();
    }

    public synchronized boolean hasFullLoad() {
        return bytes >= CAPACITY_BYTES;
    }

    /** Takes what there is, and leaves any end or error for {@link #take}. */
    public synchronized List<PendingJob> takeAtOnce() {
        List<PendingJob> taken = items;
        items = new ArrayList<>();
        bytes = 0;
        notifyAll();
        return taken;
    }

    private void rethrowFailure() throws IOException {
        if (failure instanceof IOException e) {
            throw e;
        }
        if (failure instanceof OutOfMemoryError e) {
            throw e;
        }
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure != null) {
            throw new IllegalStateException("reading the input failed", failure);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}

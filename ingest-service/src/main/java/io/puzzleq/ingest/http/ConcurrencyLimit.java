package io.puzzleq.ingest.http;

import java.util.concurrent.Semaphore;

/** Limits how many requests of one type run at a time. */
final class ConcurrencyLimit {
    private final String description;
    private final int capacity;
    private final Semaphore free;

    ConcurrencyLimit(String description, int capacity) {
        this.description = description;
        this.capacity = capacity;
        free = new Semaphore(capacity);
    }

    void acquire() {
        if (!free.tryAcquire()) {
            throw new HttpProblemException(
                    429, "this service runs at most " + capacity + " " + description + " at a time");
        }
    }

    void release() {
        free.release();
    }

    int inUse() {
        return capacity - free.availablePermits();
    }
}

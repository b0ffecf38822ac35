package io.puzzleq.ingest;

import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Lets those who queued for a reader fail with the one before them, rather than each wait for Kafka in turn. Used under its lock. */
final class LastTimeout {
    private static final long SHARED_NANOS = 1_000_000_000;

    private @Nullable TimeoutException failure;
    private long failedAt;

    void run(Runnable reading) {
        if (failure != null && System.nanoTime() - failedAt < SHARED_NANOS) {
            throw failure;
        }
        try {
            reading.run();
        } catch (TimeoutException e) {
            failure = e;
            failedAt = System.nanoTime();
            throw e;
        }
    }
}

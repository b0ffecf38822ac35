package io.puzzleq.kafka.store;

import java.util.function.LongSupplier;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * When one thread times out on Kafka, the threads that were waiting for the same lock fail with it, so that their waits
 * don't add up. Callers must hold that lock.
 */
final class TimeoutFailFast {
    private static final long SHARED_NANOS = 1_000_000_000;

    private final LongSupplier nanos;
    private @Nullable TimeoutException failure;
    private long failedAt;

    TimeoutFailFast(LongSupplier nanos) {
        this.nanos = nanos;
    }

    void run(Runnable reading) {
        if (failure != null && nanos.getAsLong() - failedAt < SHARED_NANOS) {
            throw failure;
        }
        try {
            reading.run();
        } catch (TimeoutException e) {
            failure = e;
            failedAt = nanos.getAsLong();
            throw e;
        }
    }
}

package io.puzzleq.worker.lane;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.worker.record.OutputTopics;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Tracks a lane's recent failures, and decides how it reacts: by waiting, by fetching single records, or by sending
 * smaller ones. Times are those of {@link TimeSource#nanos}.
 */
public final class FailureBackoff {
    private static final int STUCK_AFTER_FAILURES = 5;
    private static final long MAX_BACKOFF_MILLIS = 2000;

    /**
     * An idle lane counts as recovered after this long without a failure. It also fetches single records for this long
     * after running out of memory, and for twice as long each time that happens again.
     */
    static final long QUIET_NANOS = 10_000_000_000L;

    private static final int MAX_DOUBLINGS = 6;

    private final AtomicInteger consecutiveFailures = new AtomicInteger();
    private int consecutiveSizeRejections;
    private int memoryFailureRounds;
    private long lastFailureAt;
    private long singleRecordFetchesUntil;
    private boolean singleRecordFetches;
    private @Nullable OutputTopics reducedOutputs;

    /** Returns whether the consumer must be replaced too. */
    boolean recordFailure(Throwable failure, @Nullable OutputTopics outputs, long now) {
        lastFailureAt = now;
        if (outputs != null && KafkaFailures.hasCause(failure, RecordTooLargeException.class)) {
            // The first time, the limits are read again, because they may have been lowered. After that they are
            // halved.
            reducedOutputs = consecutiveSizeRejections++ == 0 ? null : outputs.halved();
        }
        boolean outOfMemory = KafkaFailures.hasCause(failure, OutOfMemoryError.class);
        if (outOfMemory) {
            if (!singleRecordFetches) {
                boolean soon = memoryFailureRounds > 0 && now - singleRecordFetchesUntil < QUIET_NANOS << MAX_DOUBLINGS;
                memoryFailureRounds = soon ? Math.min(MAX_DOUBLINGS + 1, memoryFailureRounds + 1) : 1;
            }
            singleRecordFetches = true;
            singleRecordFetchesUntil = now + (QUIET_NANOS << memoryFailureRounds - 1);
        }
        // A consumer whose heartbeat thread has died never learns that it has left its group, so it is replaced now and
        // then.
        boolean consumerMayBeDead =
                consecutiveFailures.incrementAndGet() % 5 == 0 && !(failure instanceof RetriableException);
        return outOfMemory || consumerMayBeDead || !(failure instanceof KafkaException);
    }

    long backoffMillis() {
        return Math.max(0, Math.min(MAX_BACKOFF_MILLIS, 100L * (consecutiveFailures.get() - 1)));
    }

    void recordProgress() {
        consecutiveFailures.set(0);
        consecutiveSizeRejections = 0;
    }

    /** The lane is in its group, and has nothing to do. */
    void recordIdle(long now) {
        if (consecutiveFailures.get() > 0 && now - lastFailureAt > QUIET_NANOS) {
            recordProgress();
        }
    }

    /** Kafka is down, so the lane's failures must not mark it as stuck. Any thread may call this. */
    public void discountOutage() {
        consecutiveFailures.updateAndGet(count -> Math.min(count, STUCK_AFTER_FAILURES / 2));
    }

    /** Any thread may call this. */
    public boolean isStuck() {
        return consecutiveFailures.get() >= STUCK_AFTER_FAILURES;
    }

    /** A lane that has run out of memory fetches as little as it can for a while. */
    boolean fetchesSingleRecords() {
        return singleRecordFetches;
    }

    /** Returns true, once, when it is time to try full fetches again. */
    boolean endSingleRecordFetches(long now) {
        boolean ends = singleRecordFetches && now - singleRecordFetchesUntil >= 0;
        singleRecordFetches &= !ends;
        return ends;
    }

    /** Size limits to use in place of those that Kafka reports, or null. */
    @Nullable
    OutputTopics reducedOutputs() {
        return reducedOutputs;
    }
}

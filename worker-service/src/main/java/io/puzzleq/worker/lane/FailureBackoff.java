package io.puzzleq.worker.lane;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.worker.record.OutputTopics;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** A lane's recent failures, and what it does differently because of them. Times are by {@link System#nanoTime}. */
public final class FailureBackoff {
    private static final int STUCK_AFTER = 5;
    private static final long MAX_BACKOFF_MILLIS = 2000;

    /** Also the first stretch of small fetches after running out of memory. Each relapse doubles it. */
    public static final long CALM_NANOS = 10_000_000_000L;

    private static final int MAX_DOUBLINGS = 6;

    private final AtomicInteger inARow = new AtomicInteger();
    private int sizeRefusalsInARow;
    private int memoryRelapses;
    private long lastAt;
    private long thriftyUntil;
    private boolean thrifty;
    private @Nullable OutputTopics shrunk;

    /** Returns whether the consumer must be replaced too. */
    public boolean note(Throwable failure, @Nullable OutputTopics destinations, long now) {
        lastAt = now;
        if (destinations != null && KafkaFailures.hasCause(failure, RecordTooLargeException.class)) {
            // First ask for the limits again, since they may have been lowered. If that was no help, go below them.
            shrunk = sizeRefusalsInARow++ == 0 ? null : destinations.halved();
        }
        boolean outOfMemory = KafkaFailures.hasCause(failure, OutOfMemoryError.class);
        if (outOfMemory) {
            if (!thrifty) {
                boolean soon = memoryRelapses > 0 && now - thriftyUntil < CALM_NANOS << MAX_DOUBLINGS;
                memoryRelapses = soon ? Math.min(MAX_DOUBLINGS + 1, memoryRelapses + 1) : 1;
            }
            thrifty = true;
            thriftyUntil = now + (CALM_NANOS << memoryRelapses - 1);
        }
        // A consumer whose heartbeat thread has died never learns that it is out of its group.
        boolean suspect = inARow.incrementAndGet() % 5 == 0 && !(failure instanceof RetriableException);
        return outOfMemory || suspect || !(failure instanceof KafkaException);
    }

    long backoffMillis() {
        return Math.max(0, Math.min(MAX_BACKOFF_MILLIS, 100L * (inARow.get() - 1)));
    }

    void progressed() {
        inARow.set(0);
        sizeRefusalsInARow = 0;
    }

    /** The lane is in its group, and has nothing to do. */
    void idled(long now) {
        if (inARow.get() > 0 && now - lastAt > CALM_NANOS) {
            progressed();
        }
    }

    /** For any thread: Kafka is away, which is not the lane's fault. */
    public void excuse() {
        inARow.updateAndGet(count -> Math.min(count, STUCK_AFTER / 2));
    }

    /** For any thread. */
    public boolean isStuck() {
        return inARow.get() >= STUCK_AFTER;
    }

    /** Fetch limits count compressed bytes, so one poll of a compressed topic can unpack to any size. */
    boolean takesOneRecordAtATime() {
        return thrifty;
    }

    /** Returns true, once, when it is time to try full fetches again. */
    boolean endThrift(long now) {
        boolean ends = thrifty && now - thriftyUntil >= 0;
        thrifty &= !ends;
        return ends;
    }

    /** Limits to keep to, in place of those that Kafka gives. */
    @Nullable
    OutputTopics shrunkDestinations() {
        return shrunk;
    }
}

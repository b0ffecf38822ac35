package io.puzzleq.worker.lane;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Counts how often the same job runs its lane out of memory. Such a job must fail, or it would block its partition. */
public final class OutOfMemoryTracker {
    private static final int MAX_FAILURES = 3;

    private record Failures(long offset, int count) {}

    private final Map<TopicPartition, Failures> byPartition = new HashMap<>();
    private @Nullable ConsumerRecord<byte[], ByteBuffer> current;

    /** Sets the job that the lane is now sending or solving, or null for none. */
    public void setCurrent(@Nullable ConsumerRecord<byte[], ByteBuffer> record) {
        current = record;
    }

    void recordFailureOfCurrent() {
        if (current != null) {
            byPartition.put(partitionOf(current), new Failures(current.offset(), failures(current) + 1));
        }
    }

    public boolean hasReachedLimit(ConsumerRecord<byte[], ByteBuffer> record) {
        return !byPartition.isEmpty() && failures(record) >= MAX_FAILURES;
    }

    private int failures(ConsumerRecord<byte[], ByteBuffer> record) {
        Failures failures = byPartition.get(partitionOf(record));
        return failures != null && failures.offset == record.offset() ? failures.count : 0;
    }

    private static TopicPartition partitionOf(ConsumerRecord<byte[], ByteBuffer> record) {
        return new TopicPartition(record.topic(), record.partition());
    }
}

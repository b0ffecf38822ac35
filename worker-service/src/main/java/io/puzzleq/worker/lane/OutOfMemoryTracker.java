package io.puzzleq.worker.lane;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Notices a job that runs its lane out of memory again and again, which would otherwise stop its partition. */
public final class OutOfMemoryTracker {
    private static final int MAX_FAILURES = 3;

    private record Failures(long offset, int count) {}

    private final Map<TopicPartition, Failures> byPartition = new HashMap<>();
    private @Nullable ConsumerRecord<byte[], ByteBuffer> current;

    /** The job that the lane is sending or solving, if any. */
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

package io.puzzleq.worker.lane;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Notices a job that runs its lane out of memory again and again, which would otherwise stop its partition. */
public final class OutOfMemoryTracker {
    private static final int ATTEMPTS = 3;

    private record Failures(long offset, int count) {}

    private final Map<TopicPartition, Failures> byPartition = new HashMap<>();
    private @Nullable ConsumerRecord<byte[], ByteBuffer> inHand;

    /** The job that the lane is sending or solving, if any. */
    public void handle(@Nullable ConsumerRecord<byte[], ByteBuffer> record) {
        inHand = record;
    }

    void strikeJobInHand() {
        if (inHand != null) {
            byPartition.put(partitionOf(inHand), new Failures(inHand.offset(), strikes(inHand) + 1));
        }
    }

    public boolean isHopeless(ConsumerRecord<byte[], ByteBuffer> record) {
        return !byPartition.isEmpty() && strikes(record) >= ATTEMPTS;
    }

    private int strikes(ConsumerRecord<byte[], ByteBuffer> record) {
        Failures strikes = byPartition.get(partitionOf(record));
        return strikes != null && strikes.offset == record.offset() ? strikes.count : 0;
    }

    private static TopicPartition partitionOf(ConsumerRecord<byte[], ByteBuffer> record) {
        return new TopicPartition(record.topic(), record.partition());
    }
}

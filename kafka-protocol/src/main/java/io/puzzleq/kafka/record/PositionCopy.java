package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a group's commit for one partition, on the position topic. Kafka forgets the commits of a group that has been idle
 * for a week, and its tools drop their metadata. Without a copy, answered jobs would then be solved again.
 */
public record PositionCopy(
        String topicId, @JsonProperty(required = true) long offset, String metadata) {
    private static final int VERSION = 1;

    public static PositionCopy of(Deployment deployment, TopicPartition partition, OffsetAndMetadata commit) {
        return new PositionCopy(deployment.id(partition.topic()), commit.offset(), commit.metadata());
    }

    /** The key of the copy that a worker writes with each commit. */
    public static String key(TopicPartition partition) {
        return partition.topic() + "/" + partition.partition();
    }

    /**
     * The key of the copy that is made when the position topic is added. That is written outside any transaction, so it must
     * not be able to replace a worker's.
     */
    public static String initialKey(TopicPartition partition) {
        return key(partition) + "/initial";
    }

    /** Returns null for a stray record. */
    public static @Nullable PositionCopy parse(byte @Nullable [] value) {
        return StoredJson.parse(value, PositionCopy.class, VERSION, "a position");
    }

    public OffsetAndMetadata toCommit() {
        return new OffsetAndMetadata(offset, metadata);
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics, String key) {
        return new ProducerRecord<>(topics.positions(), 0, key.getBytes(UTF_8), StoredJson.toBytes(this, VERSION));
    }
}

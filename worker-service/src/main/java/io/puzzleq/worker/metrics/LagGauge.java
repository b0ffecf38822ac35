package io.puzzleq.worker.metrics;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.record.CommitMetadata;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Measures a worker's lag. It asks Kafka each time, because a consumer doesn't update the end offset of a paused
 * partition.
 */
public record LagGauge(ClusterConnection cluster, Supplier<Set<TopicPartition>> owned) {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** The unfinished records on this worker's partitions in one lane, or NaN while Kafka can't tell. */
    double of(boolean slowLane) {
        List<TopicPartition> partitions = owned.get().stream()
                .filter(partition -> TopicNames.isSlow(partition.topic()) == slowLane)
                .toList();
        try {
            Deployment deployment = cluster.deployment(TIMEOUT);
            // The commits are read first, so that whatever happens in between can only add to the lag.
            Map<TopicPartition, OffsetAndMetadata> commits = cluster.committedOffsetsAndMetadata(
                    slowLane ? cluster.topics().slowGroup() : cluster.topics().fastGroup(), TIMEOUT);
            return cluster.endOffsets(partitions, TIMEOUT).entrySet().stream()
                    .mapToLong(end -> CommitMetadata.of(
                                    commits.get(end.getKey()),
                                    deployment.id(end.getKey().topic()))
                            .unfinishedBefore(end.getValue()))
                    .sum();
        } catch (KafkaException e) {
            return Double.NaN;
        }
    }
}

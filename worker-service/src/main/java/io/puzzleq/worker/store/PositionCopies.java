package io.puzzleq.worker.store;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.CompactedTopicIndex;
import io.puzzleq.kafka.record.PositionCopy;
import io.puzzleq.kafka.topic.Deployment;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Reads the {@link PositionCopy} of partitions. It is safe for all threads. */
public final class PositionCopies implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final ClusterConnection cluster;
    private final Deployment deployment;
    private final CompactedTopicIndex index;

    public PositionCopies(ClusterConnection cluster, Deployment deployment) {
        this.cluster = cluster;
        this.deployment = deployment;
        index = new CompactedTopicIndex(cluster, cluster.topics().positions());
    }

    /** Leaves out the partitions that have none. */
    public Map<TopicPartition, OffsetAndMetadata> find(Collection<TopicPartition> partitions) {
        // A partition that never had a record has no commit. That is the usual case, and needs no look at the topic.
        Map<TopicPartition, Long> ends = new HashMap<>(cluster.endOffsets(partitions, TIMEOUT));
        ends.values().removeIf(end -> end == 0);
        Map<TopicPartition, OffsetAndMetadata> copies = new HashMap<>();
        if (ends.isEmpty()) {
            return copies;
        }
        Map<String, byte[]> values = index.find(ends.keySet().stream()
                .flatMap(partition -> Stream.of(PositionCopy.key(partition), PositionCopy.initialKey(partition)))
                .toList());
        for (TopicPartition partition : ends.keySet()) {
            Stream.of(PositionCopy.key(partition), PositionCopy.initialKey(partition))
                    .flatMap(key -> Stream.ofNullable(PositionCopy.parse(values.get(key))))
                    .filter(copy -> Deployment.mayBeSameTopic(copy.topicId(), deployment.id(partition.topic())))
                    .findFirst()
                    .ifPresent(copy -> copies.put(partition, copy.toCommit()));
        }
        return copies;
    }

    @Override
    public void close() {
        index.close();
    }
}

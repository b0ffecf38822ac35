package io.puzzleq.worker.upkeep;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Commits offsets for the {@linkplain TopicNames#backlogGroup backlog group}, on this worker's slow partitions. */
public final class BacklogPublisher {
    /** Kafka forgets an offset that nobody has committed for a while. */
    private static final long REFRESH_NANOS = Duration.ofMinutes(10).toNanos();

    private final ClusterConnection cluster;
    private final TimeSource time;
    private Map<TopicPartition, Long> published = Map.of();
    private long publishedAt;

    public BacklogPublisher(ClusterConnection cluster, TimeSource time) {
        this.cluster = cluster;
        this.time = time;
    }

    public void publish(Map<TopicPartition, Long> offsets) {
        if (!offsets.isEmpty() && (!offsets.equals(published) || time.nanos() - publishedAt > REFRESH_NANOS)) {
            cluster.setOffsets(cluster.topics().backlogGroup(), offsets);
            published = offsets;
            publishedAt = time.nanos();
        }
    }
}

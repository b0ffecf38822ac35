package io.puzzleq.worker.upkeep;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Commits offsets for the {@linkplain TopicNames#backlogGroup backlog group}, on this worker's slow partitions. */
public final class BacklogPublisher {
    private static final Logger LOG = LoggerFactory.getLogger(BacklogPublisher.class);

    /** Kafka forgets an offset that nobody has committed for a while. */
    private static final long REFRESH_NANOS = Duration.ofMinutes(10).toNanos();

    private final ClusterConnection cluster;
    private final TimeSource time;
    private Map<TopicPartition, Long> published = Map.of();
    private long publishedAt;
    private boolean warned;

    public BacklogPublisher(ClusterConnection cluster, TimeSource time) {
        this.cluster = cluster;
        this.time = time;
    }

    public void publish(Map<TopicPartition, Long> offsets) {
        if (offsets.isEmpty() || offsets.equals(published) && time.nanos() - publishedAt < REFRESH_NANOS) {
            return;
        }
        try {
            cluster.setOffsets(cluster.topics().backlogGroup(), offsets);
            published = offsets;
            publishedAt = time.nanos();
        } catch (KafkaException | OutOfMemoryError e) {
            boolean isNews = !warned && KafkaFailures.isFatal(e);
            warned |= isNews;
            LOG.atLevel(isNews ? Level.WARN : Level.DEBUG).log("can't tell autoscalers the backlog: {}", e.toString());
        }
    }
}

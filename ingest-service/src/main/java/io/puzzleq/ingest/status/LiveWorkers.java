package io.puzzleq.ingest.status;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.NewerFormatException;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.time.TimeSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists the live workers, from their latest announcements. It is safe for all threads. */
public final class LiveWorkers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveWorkers.class);

    /** Workers announce themselves every second, so statuses can share a list for this long. */
    private static final long SHARED_NANOS = 500_000_000;

    /** After such a pause, skipping to the latest announcements costs less than reading on. */
    private static final long MAX_PAUSE_NANOS = 30_000_000_000L;

    private record Announced(WorkerAnnouncement worker, long atMillis) {}

    private final ClusterConnection cluster;
    private final TimeSource time;
    private final Map<String, Announced> latest = new HashMap<>();
    private @Nullable TopicReader topicReader;
    private long readerUsedAt;
    private @Nullable List<WorkerAnnouncement> shared;
    private long sharedUntil;

    public LiveWorkers(ClusterConnection cluster, TimeSource time) {
        this.cluster = cluster;
        this.time = time;
        sharedUntil = time.nanos();
    }

    /** A status is right without this list, so it is null if the announcements can't be read. */
    synchronized @Nullable List<WorkerAnnouncement> recent() {
        if (time.nanos() - sharedUntil >= 0) {
            try {
                shared = read();
            } catch (KafkaException | NewerFormatException e) {
                LOG.debug("can't list the workers for now", e);
                shared = null;
            }
            // An empty list is cheap to make, and must not outlive the start of a worker.
            sharedUntil = time.nanos() + (shared != null && shared.isEmpty() ? 0 : SHARED_NANOS);
        }
        return shared;
    }

    /**
     * A worker counts as live if its last announcement is about as recent as the newest one, and the group has members. That
     * needs no clock but the broker's.
     */
    public synchronized List<WorkerAnnouncement> read() {
        if (!cluster.hasMembers(cluster.topics().slowGroup())) {
            return List.of();
        }
        catchUp();
        long newest =
                latest.values().stream().mapToLong(Announced::atMillis).max().orElse(0);
        latest.values().removeIf(announced -> announced.atMillis < newest - WorkerAnnouncement.LIFETIME.toMillis());
        return latest.values().stream()
                .map(Announced::worker)
                .filter(worker -> !worker.leaving())
                .sorted(Comparator.comparing(
                        WorkerAnnouncement::profile,
                        Comparator.comparing(WorkerAnnouncement.Profile::host)
                                .thenComparing(WorkerAnnouncement.Profile::id)))
                .toList();
    }

    private void catchUp() {
        if (time.nanos() - readerUsedAt > MAX_PAUSE_NANOS) {
            close();
        }
        String topic = cluster.topics().announcements();
        if (topicReader == null) {
            topicReader = new TopicReader(
                    cluster, topic, List.of(cluster.offsetBeforeNewest(WorkerAnnouncement.LIFETIME, topic)));
        }
        try {
            topicReader.catchUp(record -> {
                WorkerAnnouncement worker = WorkerAnnouncement.parse(record.value());
                if (worker != null) {
                    latest.put(worker.profile().id(), new Announced(worker, record.timestamp()));
                }
            });
            readerUsedAt = time.nanos();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        latest.clear();
        if (topicReader != null) {
            topicReader.close();
            topicReader = null;
        }
    }
}

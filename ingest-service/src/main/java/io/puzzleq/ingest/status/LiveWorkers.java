package io.puzzleq.ingest.status;

import io.puzzleq.ingest.store.BatchException;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The live workers, by their own latest word. */
public final class LiveWorkers {
    private LiveWorkers() {}

    /** Only the broker's clock is read: a worker is live if it spoke about as lately as any, and any is still there. */
    public static List<WorkerAnnouncement> read(ClusterConnection cluster) {
        if (!cluster.deployment().isScheduling()) {
            throw new BatchException(
                    BatchException.Reason.CONFLICT,
                    "workers announce themselves only once scheduling is on; turn it on with: puzzleq setup");
        }
        if (!cluster.hasMembers(cluster.topics().slowGroup())) {
            return List.of();
        }
        String topic = cluster.topics().announcements();
        Map<String, WorkerAnnouncement> latest = new HashMap<>();
        try (TopicReader topicReader = new TopicReader(
                cluster, topic, List.of(cluster.offsetBeforeNewest(WorkerAnnouncement.LIFETIME, topic)))) {
            topicReader.catchUp(record -> {
                WorkerAnnouncement announcement = WorkerAnnouncement.parse(record.value());
                if (announcement != null) {
                    latest.put(announcement.profile().id(), announcement);
                }
            });
        }
        return latest.values().stream()
                .filter(worker -> !worker.leaving())
                .sorted(Comparator.comparing(
                        WorkerAnnouncement::profile,
                        Comparator.comparing(WorkerAnnouncement.Profile::host)
                                .thenComparing(WorkerAnnouncement.Profile::id)))
                .toList();
    }
}

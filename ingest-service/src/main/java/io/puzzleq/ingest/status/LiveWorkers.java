package io.puzzleq.ingest.status;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists the live workers, from their latest announcements. */
public final class LiveWorkers {
    private LiveWorkers() {}

    /**
     * A worker counts as live if its last announcement is about as recent as the newest one, and the group has members.
     * That needs no clock but the broker's.
     */
    public static List<WorkerAnnouncement> read(ClusterConnection cluster) {
        cluster.ensureAnnouncementsTopic();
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

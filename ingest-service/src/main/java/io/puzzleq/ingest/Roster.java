package io.puzzleq.ingest;

import io.puzzleq.kafka.Announcement;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.TopicTail;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The live workers, by their own latest word. */
final class Roster {
    private Roster() {}

    /** Only the broker's clock is read: a worker is live if it spoke about as lately as any, and any is still there. */
    static List<Announcement> read(Cluster cluster) {
        if (!cluster.deployment().isScheduling()) {
            throw new BatchException(
                    BatchException.Reason.CONFLICT,
                    "workers announce themselves only once scheduling is on; turn it on with: puzzleq setup");
        }
        if (!cluster.hasMembers(cluster.topics().slowGroup())) {
            return List.of();
        }
        String topic = cluster.topics().announcements();
        Map<String, Announcement> latest = new HashMap<>();
        try (TopicTail tail =
                new TopicTail(cluster, topic, List.of(cluster.offsetOfLast(Announcement.LIFETIME, topic)))) {
            tail.catchUp(record -> {
                Announcement announcement = Announcement.parse(record.value());
                if (announcement != null) {
                    latest.put(announcement.profile().id(), announcement);
                }
            });
        }
        return latest.values().stream()
                .filter(worker -> !worker.left())
                .sorted(Comparator.comparing(
                        Announcement::profile,
                        Comparator.comparing(Announcement.Profile::host).thenComparing(Announcement.Profile::id)))
                .toList();
    }
}

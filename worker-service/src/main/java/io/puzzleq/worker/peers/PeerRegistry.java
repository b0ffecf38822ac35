package io.puzzleq.worker.peers;

import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.time.TimeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Keeps the latest announcement of each other worker. It is safe for all threads. */
public final class PeerRegistry {
    private static final long RETENTION_NANOS = TimeUnit.HOURS.toNanos(1);

    private record LastAnnouncement(WorkerAnnouncement announcement, long at) {
        boolean isLive(long now) {
            return !announcement.leaving() && now - at < WorkerAnnouncement.LIFETIME.toNanos();
        }
    }

    private final Map<String, LastAnnouncement> byId = new ConcurrentHashMap<>();
    private final TimeSource time;
    private volatile Map<Integer, Priority> priorities = Map.of();

    public PeerRegistry(TimeSource time) {
        this.time = time;
    }

    /** The priority of a queue, as the worker that watches the batches last gave it. */
    public Priority priorityOf(int queue) {
        return priorities.getOrDefault(queue, Priority.NORMAL);
    }

    /** Takes an empty list as no news. */
    public void updatePriorities(List<WorkerAnnouncement.QueueContents> queues) {
        if (!queues.isEmpty()) {
            priorities = queues.stream()
                    .collect(Collectors.toUnmodifiableMap(
                            WorkerAnnouncement.QueueContents::queue,
                            WorkerAnnouncement.QueueContents::priority,
                            (one, other) -> one));
        }
    }

    public void update(WorkerAnnouncement announcement) {
        updatePriorities(announcement.queues());
        long now = time.nanos();
        if (byId.put(announcement.profile().id(), new LastAnnouncement(announcement, now)) == null) {
            byId.values().removeIf(last -> now - last.at > RETENTION_NANOS);
        }
    }

    /** The list is shuffled, so that several workers with jobs to spare don't all choose the same receiver. */
    public List<WorkerAnnouncement> live() {
        List<WorkerAnnouncement> live = new ArrayList<>();
        byId.values().stream().filter(last -> last.isLive(time.nanos())).forEach(last -> live.add(last.announcement));
        Collections.shuffle(live);
        return live;
    }

    public int threads() {
        return byId.values().stream()
                .filter(last -> last.isLive(time.nanos()))
                .mapToInt(last -> last.announcement.profile().threads())
                .sum();
    }

    /**
     * A pause, a network fault or a rebalance looks like a crash, until the worker announces itself again or says that
     * it is leaving.
     */
    public boolean wasAliveAfter(String worker, long nanos) {
        LastAnnouncement last = byId.get(worker);
        return last != null && (last.announcement.leaving() || last.at - nanos > 0);
    }
}

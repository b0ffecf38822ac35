package io.puzzleq.worker.peers;

import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The last word of each other worker. Safe for all threads. Times are by {@link System#nanoTime}. */
public final class PeerRegistry {
    private static final long RETENTION_NANOS = TimeUnit.HOURS.toNanos(1);

    private record LastAnnouncement(WorkerAnnouncement announcement, long at) {
        boolean isLive() {
            return !announcement.leaving() && System.nanoTime() - at < WorkerAnnouncement.LIFETIME.toNanos();
        }
    }

    private final Map<String, LastAnnouncement> byId = new ConcurrentHashMap<>();

    public void update(WorkerAnnouncement announcement) {
        long now = System.nanoTime();
        if (byId.put(announcement.profile().id(), new LastAnnouncement(announcement, now)) == null) {
            byId.values().removeIf(last -> now - last.at > RETENTION_NANOS);
        }
    }

    /** Shuffled, so that several workers with jobs to spare don't all choose the same one. */
    public List<WorkerAnnouncement> live() {
        List<WorkerAnnouncement> live = new ArrayList<>();
        byId.values().stream().filter(LastAnnouncement::isLive).forEach(last -> live.add(last.announcement));
        Collections.shuffle(live);
        return live;
    }

    public int threads() {
        return byId.values().stream()
                .filter(LastAnnouncement::isLive)
                .mapToInt(last -> last.announcement.profile().threads())
                .sum();
    }

    /** A pause, a cut or a rebalance looks like a death, until the worker speaks again or says goodbye. */
    public boolean wasAliveAfter(String worker, long time) {
        LastAnnouncement last = byId.get(worker);
        return last != null && (last.announcement.leaving() || last.at - time > 0);
    }
}

package io.puzzleq.ingest.status;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchExpirer;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Follows all batches for the HTTP service. It logs their starts and ends, counts the unfinished work, and expires and
 * forgets old batches. It is for one thread.
 */
public final class BatchMonitor {
    private static final long MAINTENANCE_INTERVAL_NANOS = Duration.ofMinutes(5).toNanos();

    /** The unfinished work of one priority. */
    public record Unfinished(long batches, long jobs) {
        Unfinished plus(Unfinished other) {
            return new Unfinished(batches + other.batches, jobs + other.jobs);
        }
    }

    private final BatchStore store;
    private final TimeSource time;
    private final Queue<String> started = new ConcurrentLinkedQueue<>();
    private final Set<String> watched = new LinkedHashSet<>();
    private volatile boolean hasCaughtUp;
    private long maintenanceAt;

    /** The starts of batches that exist already are not logged. */
    public BatchMonitor(BatchStore store) {
        this.store = store;
        time = store.time();
        maintenanceAt = time.nanos();
        Instant now = time.now();
        store.records().onNewBatch(batch -> {
            if (batch.start().at().isAfter(now) || hasCaughtUp) {
                started.add(batch.batch());
            }
        });
    }

    /** Call this about once a second. */
    public Map<Priority, Unfinished> update() {
        store.records().catchUp();
        hasCaughtUp = true;
        if (time.nanos() - maintenanceAt >= 0) {
            maintain();
            maintenanceAt = time.nanos() + MAINTENANCE_INTERVAL_NANOS;
        }
        store.tallies().catchUpWithoutWaitingForWriters();
        for (String batch = started.poll(); batch != null; batch = started.poll()) {
            watched.add(batch);
            BatchTopicReader.Outline outline = store.records().outline(batch);
            List<String> inputs =
                    outline == null ? List.of() : outline.record().start().inputs();
            EventLog.LOG
                    .atInfo()
                    .addKeyValue("event", "batch-started")
                    .addKeyValue("batch", batch)
                    .log("batch {} has started, from {}", batch, inputs);
        }
        Map<Priority, Unfinished> unfinished = new EnumMap<>(Priority.class);
        for (String batch : List.copyOf(watched)) {
            BatchTopicReader.Outline outline = store.records().outline(batch);
            BatchStatus status = outline == null || outline.record().deleted()
                    ? null
                    : store.snapshot(outline).status(time.now(), store.tallies().rate(batch), false);
            if (status == null || status.state().isFinal()) {
                watched.remove(batch);
                logEnd(batch, status);
            } else {
                unfinished.merge(
                        status.detail().priority(),
                        new Unfinished(1, status.total() - status.finished()),
                        Unfinished::plus);
            }
        }
        return unfinished;
    }

    private void maintain() {
        store.tallies().catchUp();
        List<BatchSnapshot> unfinished =
                store.unfinished().stream().map(store::snapshot).toList();
        unfinished.forEach(batch -> watched.add(batch.batch()));
        new BatchExpirer(store).expireLostBatches(unfinished);
        new BatchDeleter(store).forgetOld();
    }

    private static void logEnd(String batch, @Nullable BatchStatus status) {
        LoggingEventBuilder line =
                EventLog.LOG.atInfo().addKeyValue("event", "batch-ended").addKeyValue("batch", batch);
        if (status == null) {
            line.log("batch {} has ended, and been deleted", batch);
            return;
        }
        long millis = Duration.between(
                        status.submittedAt(), requireNonNull(status.detail().finishedAt()))
                .toMillis();
        line.addKeyValue("state", status.state())
                .addKeyValue("total", status.total())
                .addKeyValue("ok", status.ok())
                .addKeyValue("millis", millis)
                .log(
                        "batch {} is {} after {} s: {} ok, {} invalid, {} failed, {} cancelled",
                        batch,
                        status.state(),
                        millis / 100 / 10.0,
                        status.ok(),
                        status.invalid(),
                        status.failed(),
                        status.cancelled());
    }
}

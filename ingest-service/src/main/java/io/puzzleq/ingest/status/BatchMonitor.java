package io.puzzleq.ingest.status;

import static java.util.Objects.requireNonNull;

import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.store.BatchStateReader;
import io.puzzleq.ingest.store.BatchTopicReader;
import io.puzzleq.kafka.log.EventLog;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.spi.LoggingEventBuilder;

/** Follows all batches for a service: logs their starts and ends, counts what is unfinished, and forgets old ones. For one thread. */
public final class BatchMonitor {
    private static final long MAINTENANCE_INTERVAL_NANOS = Duration.ofMinutes(5).toNanos();

    /** The whole deployment's. */
    public record Unfinished(long batches, long jobs) {}

    private final BatchService batches;
    private final BatchStateReader ledger;
    private final Queue<String> started = new ConcurrentLinkedQueue<>();
    private final Set<String> watched = new LinkedHashSet<>();
    private volatile boolean isFollowing;
    private long maintenanceAt = System.nanoTime();

    /** Batches that exist now are not news. */
    public BatchMonitor(BatchService batches) {
        this.batches = batches;
        ledger = batches.ledger;
        Instant now = Instant.now();
        ledger.records.onNewBatch(batch -> {
            if (batch.start().at().isAfter(now) || isFollowing) {
                started.add(batch.batch());
            }
        });
    }

    /** Every second or so. */
    public Unfinished update() {
        ledger.records.catchUp();
        isFollowing = true;
        if (System.nanoTime() - maintenanceAt >= 0) {
            ledger.tallies.catchUp();
            ledger.unfinished().forEach(batch -> watched.add(batch.batch()));
            batches.statusService().of(ledger.unfinished()); // which finds those that have expired
            batches.deleter().forgetOld();
            maintenanceAt = System.nanoTime() + MAINTENANCE_INTERVAL_NANOS;
        }
        ledger.tallies.catchUpWithoutWaitingForWriters();
        for (String batch = started.poll(); batch != null; batch = started.poll()) {
            watched.add(batch);
            BatchTopicReader.Outline outline = ledger.records.outline(batch);
            List<String> inputs =
                    outline == null ? List.of() : outline.record().start().inputs();
            EventLog.LOG
                    .atInfo()
                    .addKeyValue("event", "batch-started")
                    .addKeyValue("batch", batch)
                    .log("batch {} has started, from {}", batch, inputs);
        }
        long jobs = 0;
        for (String batch : List.copyOf(watched)) {
            BatchTopicReader.Outline outline = ledger.records.outline(batch);
            BatchStatus status = outline == null || outline.record().deleted()
                    ? null
                    : BatchStatus.of(outline, ledger.tallies.of(batch), ledger.tallies, false);
            if (status == null || status.state().isFinal()) {
                watched.remove(batch);
                logEnd(batch, status);
            } else {
                jobs += status.total() - status.finished();
            }
        }
        return new Unfinished(watched.size(), jobs);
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

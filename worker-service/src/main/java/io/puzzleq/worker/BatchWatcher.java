package io.puzzleq.worker;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.store.BatchExpirer;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.upkeep.EndedEventWriter;
import io.puzzleq.worker.upkeep.RecordCleaner;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Does the work that needs the state of all batches: it gives each queue its priority, writes {@code ended} events, finds expired batches, and clears old records. Only the worker
 * that owns the first slow partition does this, so that the others need not read every tally.
 */
final class BatchWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(BatchWatcher.class);
    private static final Duration BUSY_INTERVAL = Duration.ofMillis(100);
    private static final Duration IDLE_INTERVAL = Duration.ofMillis(500);
    private static final Duration EXPIRY_CHECK_INTERVAL = Duration.ofMinutes(1);
    private static final int MAX_NAMED_BATCHES = 10;

    private final ClusterConnection cluster;
    private final LaneContext context;
    private final BatchTopicFollower batchTopic;
    private final BooleanSupplier isInCharge;
    private final RecordCleaner cleaner;
    private final Instant startedAt;
    private volatile List<WorkerAnnouncement.QueueContents> queues = List.of();
    private volatile boolean stopping;
    private @Nullable BatchStore store;
    private @Nullable EndedEventWriter events;
    private long expiryCheckAt;
    private boolean hasUnfinishedBatches;
    private boolean warned;

    BatchWatcher(
            ClusterConnection cluster,
            LaneContext context,
            BatchTopicFollower batchTopic,
            RecordCleaner cleaner,
            BooleanSupplier isInCharge) {
        this.cluster = cluster;
        this.context = context;
        this.batchTopic = batchTopic;
        this.cleaner = cleaner;
        startedAt = context.time().now();
        this.isInCharge = isInCharge;
    }

    /** Is empty unless this worker is in charge. Any thread may call this. */
    List<WorkerAnnouncement.QueueContents> queues() {
        return queues;
    }

    void stop() {
        stopping = true;
    }

    /** After a failure it starts again from what Kafka has. */
    void run() throws InterruptedException {
        try {
            while (!stopping) {
                boolean changed = batchTopic.awaitChange(hasUnfinishedBatches ? BUSY_INTERVAL : IDLE_INTERVAL);
                try {
                    if (isInCharge.getAsBoolean() && !stopping) {
                        watch(changed);
                    } else {
                        resign();
                    }
                } catch (RuntimeException | OutOfMemoryError e) {
                    boolean isNews =
                            !warned && !stopping && (KafkaFailures.isFatal(e) || e instanceof OutOfMemoryError);
                    warned |= isNews;
                    LOG.atLevel(isNews ? Level.WARN : Level.DEBUG)
                            .log("can't watch the batches for now: {}", e.toString());
                    resign();
                    context.time().sleep(Duration.ofSeconds(1));
                }
            }
        } finally {
            resign();
        }
    }

    private void watch(boolean changed) {
        if (store == null || events == null) {
            store = new BatchStore(cluster, null, context.time());
            events = new EndedEventWriter(cluster, store, context.compression().get(), startedAt);
            expiryCheckAt = context.time().nanos() + EXPIRY_CHECK_INTERVAL.toNanos();
        }
        if (changed) {
            store.records().catchUp();
        }
        if (changed || hasUnfinishedBatches) {
            store.tallies().pollWithoutWaiting();
        }
        events.writeDueEvents();
        if (context.time().nanos() - expiryCheckAt >= 0) {
            expiryCheckAt = context.time().nanos() + EXPIRY_CHECK_INTERVAL.toNanos();
            new BatchExpirer(store)
                    .expireLostBatches(
                            store.unfinished().stream().map(store::snapshot).toList());
        }
        queues = contentsOfQueues(store);
        context.peers().updatePriorities(queues);
        cleaner.cleanIfDue(context.deployment(), store);
    }

    private List<WorkerAnnouncement.QueueContents> contentsOfQueues(BatchStore batches) {
        Instant now = context.time().now();
        List<BatchTopicReader.Outline> unfinished = batches.unfinished().stream()
                .filter(batch -> batches.snapshot(batch).usesItsQueue(now))
                .sorted(Comparator.comparingLong(BatchTopicReader.Outline::joinedQueueAt))
                .toList();
        hasUnfinishedBatches = !unfinished.isEmpty();
        return context.deployment().allQueues().stream()
                .map(queue -> contentsOf(
                        queue,
                        unfinished.stream()
                                .filter(batch -> batch.queue() == queue)
                                .toList()))
                .toList();
    }

    private static WorkerAnnouncement.QueueContents contentsOf(int queue, List<BatchTopicReader.Outline> batches) {
        return new WorkerAnnouncement.QueueContents(
                queue,
                batches.stream()
                        .map(batch -> batch.record().start().urgency().effectivePriority())
                        .max(Comparator.naturalOrder())
                        .orElse(Priority.NORMAL),
                batches.stream()
                        .limit(MAX_NAMED_BATCHES)
                        .map(BatchTopicReader.Outline::batch)
                        .toList());
    }

    private void resign() {
        BatchStore old = store;
        store = null;
        queues = List.of();
        hasUnfinishedBatches = false;
        if (events != null) {
            events.close();
            events = null;
        }
        if (old != null) {
            old.close();
        }
    }
}

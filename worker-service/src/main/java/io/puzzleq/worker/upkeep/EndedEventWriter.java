package io.puzzleq.worker.upkeep;

import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchEvent;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.kafka.topic.Compression;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;

/**
 * Writes the one {@code ended} event of each batch. A new writer fences the last one, and then reads the events to their end,
 * so it knows which are missing. After any failure it must be replaced. It is for one thread.
 */
public final class EndedEventWriter implements AutoCloseable {
    private final ClusterConnection cluster;
    private final BatchStore store;
    private final Producer<byte[], byte[]> producer;

    /** The batches that have no such event yet. */
    private final Set<String> pending = new LinkedHashSet<>();

    private final List<ProducerRecord<byte[], byte[]>> unsent = new ArrayList<>();

    /**
     * @param store must have read nothing yet
     * @param since a batch with no events is from before the event topic. It gets them unless it had ended by this time
     */
    public EndedEventWriter(ClusterConnection cluster, BatchStore store, Compression compression, Instant since) {
        this.cluster = cluster;
        this.store = store;
        producer = cluster.settings()
                .producer(cluster.topics().eventsTransactionalId(), KafkaSettings.Batching.SMALL, compression);
        try {
            producer.initTransactions();
            findPending(since);
        } catch (RuntimeException | OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    private void findPending(Instant since) {
        store.records().catchUp();
        store.tallies().catchUpWithoutWaitingForWriters();
        store.records().onNewBatch(batch -> pending.add(batch.batch()));
        Map<String, BatchRecord> withoutEvents = new HashMap<>();
        store.snapshots(batch ->
                        !batch.state().isFinal() || batch.lastChangeAt().isAfter(since))
                .forEach(batch -> withoutEvents.put(batch.batch(), batch.record()));
        Set<String> ended = new HashSet<>();
        readEvents((event, headers) -> {
            if (event.event() == BatchEvent.Type.ENDED) {
                ended.add(event.batch());
            } else if (event.event() != BatchEvent.Type.DELETED) {
                pending.add(event.batch());
            }
        });
        withoutEvents.keySet().removeIf(batch -> pending.contains(batch) || ended.contains(batch));
        pending.removeAll(ended);
        pending.addAll(withoutEvents.keySet());
        // This tells later writers to look after these batches. One with no job yet gets the event from its submit.
        withoutEvents.values().stream()
                .filter(batch -> batch.jobs() > 0)
                .forEach(batch ->
                        unsent.add(BatchEvent.submitted(batch, null, null).toRecord(cluster.topics(), List.of())));
    }

    private void readEvents(BiConsumer<BatchEvent, Headers> handler) {
        try (TopicReader events = new TopicReader(cluster, cluster.topics().events(), List.of())) {
            events.catchUp(record -> {
                BatchEvent event = BatchEvent.parse(record.value());
                if (event != null) {
                    handler.accept(event, record.headers());
                }
            });
        }
    }

    /** Goes by what the store has read. A tally is committed with its results, so those are all committed by then. */
    public void writeDueEvents() {
        Set<String> deleted = new HashSet<>();
        for (String id : List.copyOf(pending)) {
            BatchTopicReader.Outline outline = store.records().outline(id);
            if (outline != null && outline.record().deleted()) {
                deleted.add(id);
            } else if (outline != null && store.snapshot(outline).state().isFinal()) {
                if (outline.record().expired()) {
                    store.tallies().catchUp(); // Only this state doesn't show that the tallies are all read.
                }
                addEnded(store.snapshot(outline));
            }
        }
        if (!deleted.isEmpty()) {
            addEndedOfDeleted(deleted);
        }
        if (!unsent.isEmpty()) {
            producer.beginTransaction();
            unsent.forEach(producer::send);
            TransactionCommitter.commit(producer);
            unsent.clear();
        }
    }

    private void addEnded(BatchSnapshot batch) {
        BatchRecord full = store.records().fullRecord(batch.batch());
        unsent.add(BatchEvent.of(BatchEvent.Type.ENDED, batch.record(), batch.lastChangeAt(), null, batch.outcome())
                .toRecord(
                        cluster.topics(),
                        full == null ? List.of() : full.start().origin().eventHeaders()));
        pending.remove(batch.batch());
    }

    /** These were deleted before we saw them end. Their tallies are gone, but their {@code deleted} event has the counts. */
    private void addEndedOfDeleted(Set<String> batches) {
        readEvents((event, headers) -> {
            BatchEvent.Outcome outcome = event.outcome();
            boolean hadEnded = outcome != null && !outcome.state().equals(BatchStatus.State.SUBMITTING.toString());
            if (hadEnded && batches.contains(event.batch()) && pending.remove(event.batch())) {
                unsent.add(event.asEnded(store.time().now()).toRecord(cluster.topics(), headers));
            }
        });
        pending.removeAll(batches);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}

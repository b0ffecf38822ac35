package io.puzzleq.ingest.store;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.RecordFetcher;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.PackedPosition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Follows the batch topic. It holds an outline of every batch, and reads a whole record again when need be. Safe for all threads. */
public final class BatchTopicReader implements AutoCloseable {
    private static final int WHOLE_RECORDS_KEPT = 2000;

    /** A batch's place in the list, which has the newest first. */
    public record SortKey(Instant submittedAt, String batch) implements Comparable<SortKey> {
        @Override
        public int compareTo(SortKey other) {
            int byTime = other.submittedAt.compareTo(submittedAt);
            return byTime != 0 ? byTime : other.batch.compareTo(batch);
        }
    }

    /** @param claimOrder the offset at which it joined its queue */
    public record Outline(BatchRecord record, long spot, long writtenAtMillis, int queue, long claimOrder) {
        public String batch() {
            return record.batch();
        }

        public SortKey place() {
            return new SortKey(record.start().at(), record.batch());
        }
    }

    private final ClusterConnection cluster;
    private final StoredRecordParser sieve;
    private final Map<String, Outline> outlines = new HashMap<>();
    private final NavigableMap<SortKey, Outline> newestFirst = new TreeMap<>();

    /** Those that are not yet known to have ended. */
    private final NavigableMap<SortKey, Outline> unsettled = new TreeMap<>();

    private final Map<String, BatchRecord> whole = new LinkedHashMap<>(16, 0.75f, true);
    private Consumer<BatchRecord> onNewBatch = batch -> {};
    private final SharedTimeout lastTimeout = new SharedTimeout(System::nanoTime);
    private @Nullable TopicReader tail;
    private @Nullable RecordFetcher reader;

    BatchTopicReader(ClusterConnection cluster, StoredRecordParser sieve) {
        this.cluster = cluster;
        this.sieve = sieve;
    }

    /** The listener runs under the lock, on whichever thread reads. */
    public synchronized void onNewBatch(Consumer<BatchRecord> listener) {
        onNewBatch = listener;
    }

    public synchronized void catchUp() {
        lastTimeout.run(() -> tail().catchUp(this::note));
    }

    /** Takes what has arrived, without waiting for Kafka. */
    public synchronized void takeArrivals() {
        tail().poll(Duration.ZERO, this::note);
    }

    public synchronized @Nullable Outline outline(String batch) {
        return outlines.get(batch);
    }

    public synchronized @Nullable BatchRecord whole(String batch) {
        for (Outline outline = outlines.get(batch);
                outline != null && !whole.containsKey(batch);
                outline = outlines.get(batch)) {
            if (reader == null) {
                reader = new RecordFetcher(cluster, cluster.topics().batches());
            }
            reader.read(new long[] {outline.spot}, stored -> keep(requireNonNull(BatchRecord.parse(stored.value()))));
            if (!whole.containsKey(batch)) {
                catchUp(); // compaction removes a record only for a later one
                if (outline.equals(outlines.get(batch))) {
                    forget(outline);
                    outlines.remove(batch);
                }
            }
        }
        return whole.get(batch);
    }

    /** The first that pass the test, of the batches after a place. It is asked under the lock. */
    public synchronized List<Outline> after(SortKey place, boolean unsettledOnly, Predicate<Outline> test, int most) {
        List<Outline> found = new ArrayList<>();
        for (Outline outline :
                (unsettledOnly ? unsettled : newestFirst).tailMap(place, false).values()) {
            if (found.size() == most) {
                break;
            }
            if (!sieve.isRefused(outline.batch()) && test.test(outline)) {
                found.add(outline);
            }
        }
        return found;
    }

    /** Drops those that have ended, and returns the rest. */
    synchronized List<Outline> settle(Predicate<Outline> hasEnded) {
        unsettled.values().removeIf(hasEnded);
        return List.copyOf(unsettled.values());
    }

    private TopicReader tail() {
        if (tail == null) {
            tail = new TopicReader(cluster, cluster.topics().batches(), List.of());
        }
        return tail;
    }

    private void note(ConsumerRecord<byte[], byte[]> stored) {
        BatchRecord record = sieve.parse(stored, BatchRecord::parse);
        if (record == null) {
            return;
        }
        Outline before = outlines.get(record.batch());
        long claimOrder = before == null || before.queue != record.queueNumber() ? stored.offset() : before.claimOrder;
        Outline outline = new Outline(
                record.outline(),
                PackedPosition.of(stored.partition(), stored.offset()),
                stored.timestamp(),
                record.queueNumber(),
                claimOrder);
        outlines.put(record.batch(), outline);
        keep(record);
        if (before != null) {
            forget(before);
        }
        if (!record.deleted()) {
            newestFirst.put(outline.place(), outline);
            unsettled.put(outline.place(), outline);
            if (before == null) {
                onNewBatch.accept(record);
            }
        }
    }

    private void forget(Outline outline) {
        newestFirst.remove(outline.place());
        unsettled.remove(outline.place());
    }

    private void keep(BatchRecord record) {
        whole.put(record.batch(), record);
        if (whole.size() > WHOLE_RECORDS_KEPT) {
            whole.remove(whole.keySet().iterator().next());
        }
    }

    @Override
    public synchronized void close() {
        if (tail != null) {
            tail.close();
            tail = null;
        }
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}

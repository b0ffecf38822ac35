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
    private static final int MAX_CACHED_RECORDS = 2000;

    /** A batch's place in the list, which has the newest first. */
    public record SortKey(Instant submittedAt, String batch) implements Comparable<SortKey> {
        @Override
        public int compareTo(SortKey other) {
            int byTime = other.submittedAt.compareTo(submittedAt);
            return byTime != 0 ? byTime : other.batch.compareTo(batch);
        }
    }

    /** @param joinedQueueAt the offset at which it joined its queue */
    public record Outline(BatchRecord record, long position, long writtenAtMillis, int queue, long joinedQueueAt) {
        public String batch() {
            return record.batch();
        }

        public SortKey sortKey() {
            return new SortKey(record.start().at(), record.batch());
        }
    }

    private final ClusterConnection cluster;
    private final StoredRecordParser parser;
    private final Map<String, Outline> outlines = new HashMap<>();
    private final NavigableMap<SortKey, Outline> newestFirst = new TreeMap<>();

    /** Those that are not yet known to have ended. */
    private final NavigableMap<SortKey, Outline> maybeUnfinished = new TreeMap<>();

    private final Map<String, BatchRecord> fullRecord = new LinkedHashMap<>(16, 0.75f, true);
    private Consumer<BatchRecord> onNewBatch = batch -> {};
    private final SharedTimeout sharedTimeout = new SharedTimeout(System::nanoTime);
    private @Nullable TopicReader topicReader;
    private @Nullable RecordFetcher reader;

    BatchTopicReader(ClusterConnection cluster, StoredRecordParser parser) {
        this.cluster = cluster;
        this.parser = parser;
    }

    /** The listener runs under the lock, on whichever thread reads. */
    public synchronized void onNewBatch(Consumer<BatchRecord> listener) {
        onNewBatch = listener;
    }

    public synchronized void catchUp() {
        sharedTimeout.run(() -> topicReader().catchUp(this::apply));
    }

    /** Takes what has arrived, without waiting for Kafka. */
    public synchronized void pollWithoutWaiting() {
        topicReader().poll(Duration.ZERO, this::apply);
    }

    public synchronized @Nullable Outline outline(String batch) {
        return outlines.get(batch);
    }

    public synchronized @Nullable BatchRecord fullRecord(String batch) {
        for (Outline outline = outlines.get(batch);
                outline != null && !fullRecord.containsKey(batch);
                outline = outlines.get(batch)) {
            if (reader == null) {
                reader = new RecordFetcher(cluster, cluster.topics().batches());
            }
            reader.read(
                    new long[] {outline.position}, stored -> keep(requireNonNull(BatchRecord.parse(stored.value()))));
            if (!fullRecord.containsKey(batch)) {
                catchUp(); // compaction removes a record only for a later one
                if (outline.equals(outlines.get(batch))) {
                    forget(outline);
                    outlines.remove(batch);
                }
            }
        }
        return fullRecord.get(batch);
    }

    /** The first that pass the test, of the batches after a place. It is asked under the lock. */
    public synchronized List<Outline> after(
            SortKey sortKey, boolean unfinishedOnly, Predicate<Outline> test, int limit) {
        List<Outline> found = new ArrayList<>();
        for (Outline outline : (unfinishedOnly ? maybeUnfinished : newestFirst)
                .tailMap(sortKey, false)
                .values()) {
            if (found.size() == limit) {
                break;
            }
            if (!parser.hasNewerFormat(outline.batch()) && test.test(outline)) {
                found.add(outline);
            }
        }
        return found;
    }

    /** Drops those that have ended, and returns the rest. */
    synchronized List<Outline> retainUnfinished(Predicate<Outline> hasEnded) {
        maybeUnfinished.values().removeIf(hasEnded);
        return List.copyOf(maybeUnfinished.values());
    }

    private TopicReader topicReader() {
        if (topicReader == null) {
            topicReader = new TopicReader(cluster, cluster.topics().batches(), List.of());
        }
        return topicReader;
    }

    private void apply(ConsumerRecord<byte[], byte[]> stored) {
        BatchRecord record = parser.parse(stored, BatchRecord::parse);
        if (record == null) {
            return;
        }
        Outline before = outlines.get(record.batch());
        long claimOrder =
                before == null || before.queue != record.queueNumber() ? stored.offset() : before.joinedQueueAt;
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
            newestFirst.put(outline.sortKey(), outline);
            maybeUnfinished.put(outline.sortKey(), outline);
            if (before == null) {
                onNewBatch.accept(record);
            }
        }
    }

    private void forget(Outline outline) {
        newestFirst.remove(outline.sortKey());
        maybeUnfinished.remove(outline.sortKey());
    }

    private void keep(BatchRecord record) {
        fullRecord.put(record.batch(), record);
        if (fullRecord.size() > MAX_CACHED_RECORDS) {
            fullRecord.remove(fullRecord.keySet().iterator().next());
        }
    }

    @Override
    public synchronized void close() {
        if (topicReader != null) {
            topicReader.close();
            topicReader = null;
        }
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}

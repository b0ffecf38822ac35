package io.puzzleq.kafka.store;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.RecordFetcher;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.DeploymentSettings;
import io.puzzleq.kafka.record.PackedPosition;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Follows the batch topic. To save memory it holds only an outline of each batch, and fetches a full record again when
 * one is needed. It is safe for all threads.
 */
public final class BatchTopicReader implements AutoCloseable {
    private static final int MAX_CACHED_RECORDS = 2000;

    /** Sorts batches with the newest first. */
    public record SortKey(Instant submittedAt, String batch) implements Comparable<SortKey> {
        @Override
        public int compareTo(SortKey other) {
            int byTime = other.submittedAt.compareTo(submittedAt);
            return byTime != 0 ? byTime : other.batch.compareTo(batch);
        }
    }

    /**
     * @param position the {@link PackedPosition} of the full record
     * @param joinedQueueAt the offset of the batch's first record that names its present queue
     */
    public record Outline(BatchRecord record, long position, long writtenAtMillis, long joinedQueueAt) {
        public int queue() {
            return record.location().queue();
        }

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

    /** The batches that are not yet known to have ended. */
    private final NavigableMap<SortKey, Outline> maybeUnfinished = new TreeMap<>();

    private final Cache<String, BatchRecord> fullRecords = Caffeine.newBuilder()
            .maximumSize(MAX_CACHED_RECORDS)
            .executor(Runnable::run)
            .build();
    private Consumer<BatchRecord> onNewBatch = batch -> {};
    private final TimeoutFailFast failFast;
    private volatile DeploymentSettings settings = DeploymentSettings.DEFAULT;
    private @Nullable TopicReader topicReader;
    private @Nullable RecordFetcher fetcher;

    BatchTopicReader(ClusterConnection cluster, StoredRecordParser parser, TimeSource time) {
        this.cluster = cluster;
        this.parser = parser;
        failFast = new TimeoutFailFast(time::nanos);
    }

    /** The listener runs while this reader's lock is held, on whichever thread is reading. */
    public synchronized void onNewBatch(Consumer<BatchRecord> listener) {
        onNewBatch = listener;
    }

    public synchronized void catchUp() {
        failFast.run(() -> topicReader().catchUp(this::apply));
    }

    public synchronized void pollWithoutWaiting() {
        topicReader().poll(Duration.ZERO, this::apply);
    }

    DeploymentSettings settings() {
        return settings;
    }

    public synchronized @Nullable Outline outline(String batch) {
        return outlines.get(batch);
    }

    public synchronized @Nullable BatchRecord fullRecord(String batch) {
        for (Outline outline = outlines.get(batch); outline != null; outline = outlines.get(batch)) {
            BatchRecord cached = fullRecords.getIfPresent(batch);
            BatchRecord record = cached != null ? cached : fetch(outline);
            if (record != null) {
                return record;
            }
            // Compaction removes a record only if a later one has the same key.
            catchUp();
            if (outline.equals(outlines.get(batch))) {
                unlist(outline);
                outlines.remove(batch);
            }
        }
        return null;
    }

    private @Nullable BatchRecord fetch(Outline outline) {
        if (fetcher == null) {
            fetcher = new RecordFetcher(cluster, cluster.topics().batches());
        }
        List<BatchRecord> found = new ArrayList<>();
        fetcher.read(
                new long[] {outline.position}, stored -> found.add(requireNonNull(BatchRecord.parse(stored.value()))));
        found.forEach(record -> fullRecords.put(record.batch(), record));
        return found.isEmpty() ? null : found.get(0);
    }

    /** Returns the first batches after the key that pass the test. The test runs while this reader's lock is held. */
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

    /** Stops tracking the batches that have ended as unfinished, and returns the rest. */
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
        if (DeploymentSettings.isStoredIn(stored)) {
            settings = DeploymentSettings.parse(stored);
            return;
        }
        BatchRecord record = parser.parse(stored, BatchRecord::parse);
        if (record == null) {
            return;
        }
        Outline before = outlines.get(record.batch());
        long joinedQueueAt =
                before == null || before.queue() != record.location().queue() ? stored.offset() : before.joinedQueueAt;
        Outline outline = new Outline(
                record.statusOnlyCopy(),
                PackedPosition.of(stored.partition(), stored.offset()),
                stored.timestamp(),
                joinedQueueAt);
        outlines.put(record.batch(), outline);
        fullRecords.put(record.batch(), record);
        if (before != null) {
            unlist(before);
        }
        if (!record.deleted()) {
            newestFirst.put(outline.sortKey(), outline);
            maybeUnfinished.put(outline.sortKey(), outline);
            if (before == null) {
                onNewBatch.accept(record);
            }
        }
    }

    private void unlist(Outline outline) {
        newestFirst.remove(outline.sortKey());
        maybeUnfinished.remove(outline.sortKey());
    }

    @Override
    public synchronized void close() {
        if (topicReader != null) {
            topicReader.close();
            topicReader = null;
        }
        if (fetcher != null) {
            fetcher.close();
            fetcher = null;
        }
    }
}

package io.puzzleq.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.UserText;
import io.puzzleq.kafka.BatchRecord;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.LaterFormat;
import io.puzzleq.kafka.Tally;
import io.puzzleq.kafka.TopicTail;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The latest record and tallies of every batch, read from the two compacted topics. Safe for all threads. */
final class Ledger implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

    /** An open batch with no job left holds its queue for this long after its last one. */
    private static final Duration CLAIM_LIFETIME = Duration.ofMinutes(1);

    private final Cluster cluster;

    // Two locks, so that a submit never waits behind a dead worker's open transaction on the tallies.
    private final Map<String, BatchRecord> records = new HashMap<>();
    private final Map<String, Map<String, Tally>> tallies = new ConcurrentHashMap<>();
    private final Lock tallyReader = new ReentrantLock();
    private final Map<String, QueueChoice.Claim> claims = new HashMap<>();
    private final Map<String, Long> writtenAtMillis = new HashMap<>();
    /** By batch. Such a batch is refused, and the others go on. */
    private final Map<String, LaterFormat> ofLaterReleases = new ConcurrentHashMap<>();

    private @Nullable TopicTail recordTail;
    private @Nullable TopicTail tallyTail;

    Ledger(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The batch's record as of now. */
    @Nullable
    BatchRecord record(String batch) {
        synchronized (records) {
            recordTail().catchUp(this::noteRecord);
            refuseIfLater(batch);
            return records.get(batch);
        }
    }

    /** The record as far as it has arrived, without waiting for Kafka. */
    BatchRecord recentRecord(BatchRecord known) {
        synchronized (records) {
            recordTail().poll(Duration.ZERO, this::noteRecord);
            return records.getOrDefault(known.batch(), known);
        }
    }

    List<BatchRecord> newestFirst() {
        count(List.of()); // which finds the batches with tallies of a later release
        synchronized (records) {
            recordTail().catchUp(this::noteRecord);
            return records.values().stream()
                    .filter(record -> !ofLaterReleases.containsKey(record.batch()))
                    .sorted(Comparator.comparing(BatchRecord::submittedAt)
                            .thenComparing(BatchRecord::batch)
                            .reversed())
                    .toList();
        }
    }

    /** The claims of the batches that are unfinished, by tallies that may be some seconds old. */
    List<QueueChoice.Claim> claims() {
        Map<BatchRecord, QueueChoice.Claim> quiet = new HashMap<>();
        List<QueueChoice.Claim> unfinished = new ArrayList<>();
        synchronized (records) {
            recordTail().catchUp(this::noteRecord);
            long lately = System.currentTimeMillis() - CLAIM_LIFETIME.toMillis();
            records.forEach((batch, record) -> {
                if (!record.isClosed() && writtenAtMillis.getOrDefault(batch, 0L) > lately) {
                    unfinished.add(claims.get(batch));
                } else if (!record.expired()) {
                    quiet.put(record, claims.get(batch));
                }
            });
        }
        if (!quiet.isEmpty() && tallyReader.tryLock()) {
            try {
                tallyTail().catchUpToFirstOpenTransaction(this::noteTally);
            } finally {
                tallyReader.unlock();
            }
        }
        quiet.forEach((record, claim) -> {
            if (statusOf(record).finished() < record.jobs()) {
                unfinished.add(claim);
            }
        });
        return unfinished;
    }

    /** Counts the batches' results as of now. */
    List<BatchStatus> count(List<BatchRecord> batches) {
        tallyReader.lock();
        try {
            tallyTail().catchUp(this::noteTally);
            batches.forEach(batch -> refuseIfLater(batch.batch()));
            return batches.stream().map(this::statusOf).toList();
        } finally {
            tallyReader.unlock();
        }
    }

    private BatchStatus statusOf(BatchRecord batch) {
        return BatchStatus.of(
                batch, tallies.getOrDefault(batch.batch(), Map.of()).values());
    }

    private TopicTail tallyTail() {
        if (tallyTail == null) {
            tallyTail = new TopicTail(cluster, cluster.topics().tallies(), List.of());
        }
        return tallyTail;
    }

    private TopicTail recordTail() {
        if (recordTail == null) {
            recordTail = new TopicTail(cluster, cluster.topics().batches(), List.of());
        }
        return recordTail;
    }

    private void refuseIfLater(String batch) {
        LaterFormat later = ofLaterReleases.get(batch);
        if (later != null) {
            throw new BatchException(BatchException.Reason.CONFLICT, "batch " + batch + ": " + later.getMessage());
        }
    }

    /** The keys of both topics start with the batch's id. */
    private <T> @Nullable T parse(ConsumerRecord<byte[], byte[]> stored, Function<byte[], @Nullable T> parser) {
        try {
            return parser.apply(stored.value());
        } catch (LaterFormat e) {
            String batch = new String(requireNonNullElse(stored.key(), new byte[0]), UTF_8).split("/", -1)[0];
            if (ofLaterReleases.put(batch, e) == null) {
                LOG.warn("passing over batch {}: {}", UserText.quote(batch), e.getMessage());
            }
            return null;
        }
    }

    private void noteRecord(ConsumerRecord<byte[], byte[]> stored) {
        BatchRecord record = parse(stored, BatchRecord::parse);
        if (record != null) {
            BatchRecord before = records.put(record.batch(), record);
            writtenAtMillis.put(record.batch(), stored.timestamp());
            if (before == null || before.queueNumber() != record.queueNumber()) {
                claims.put(
                        record.batch(), new QueueChoice.Claim(record.batch(), record.queueNumber(), stored.offset()));
            }
        }
    }

    private void noteTally(ConsumerRecord<byte[], byte[]> stored) {
        Tally tally = parse(stored, Tally::parse);
        if (tally != null) {
            tallies.computeIfAbsent(tally.batch(), batch -> new ConcurrentHashMap<>())
                    .put(tally.writer(), tally);
        }
    }

    @Override
    public void close() {
        synchronized (records) {
            if (recordTail != null) {
                recordTail.close();
                recordTail = null;
            }
        }
        tallyReader.lock();
        try {
            if (tallyTail != null) {
                tallyTail.close();
                tallyTail = null;
            }
        } finally {
            tallyReader.unlock();
        }
    }
}

package io.puzzleq.kafka.store;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.DeploymentSettings;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * The state of all batches, which Kafka holds on the batch topic and the tally topic. The two are read separately,
 * because a dead worker's open transaction blocks the tally topic, and a submit must not wait for that. It is safe for
 * all threads.
 */
public final class BatchStore implements AutoCloseable {
    private static final int MAX_WRITE_ATTEMPTS = 5;

    private final ClusterConnection cluster;
    private final TimeSource time;
    private final StoredRecordParser parser;
    private final BatchTopicReader records;
    private final TallyTopicReader tallies;

    /** @param onlyBatch the one batch to keep track of, or null for all */
    public BatchStore(ClusterConnection cluster, @Nullable String onlyBatch, TimeSource time) {
        this.cluster = cluster;
        this.time = time;
        parser = new StoredRecordParser(onlyBatch);
        records = new BatchTopicReader(cluster, parser, time);
        tallies = new TallyTopicReader(cluster, parser, time);
    }

    public static void checkId(String batch) {
        if (!BatchJobKey.isBatchId(batch)) {
            throw new BatchException(
                    BatchException.Reason.BAD_REQUEST,
                    "a batch id is 1 to 64 of A-Z a-z 0-9 . _ - and starts with a letter or digit, unlike "
                            + UserText.quote(batch));
        }
    }

    public ClusterConnection cluster() {
        return cluster;
    }

    public TimeSource time() {
        return time;
    }

    public BatchTopicReader records() {
        return records;
    }

    public TallyTopicReader tallies() {
        return tallies;
    }

    /** Reads the batch's latest record, which may be that of a deleted batch. Returns null if there is none. */
    public @Nullable BatchRecord findRecord(String batch) {
        records.catchUp();
        parser.throwIfNewerFormat(batch);
        return records.fullRecord(batch);
    }

    /** Reads the batch's latest record. Throws {@link BatchException} if the batch is unknown or deleted. */
    public BatchRecord record(String batch) {
        checkId(batch);
        BatchRecord record = findRecord(batch);
        if (record == null || record.deleted()) {
            throw BatchException.unknown(batch, record != null);
        }
        return record;
    }

    /** Returns a later record of the same batch if one has arrived, without waiting for Kafka. */
    public BatchRecord recentRecord(BatchRecord known) {
        records.pollWithoutWaiting();
        BatchRecord recent = records.fullRecord(known.batch());
        return recent == null || recent.deleted() ? known : recent;
    }

    /** Reads the batch's latest record and then its tallies. Throws {@link BatchException} if it is unknown or deleted. */
    public BatchSnapshot snapshot(String batch) {
        checkId(batch);
        records.catchUp();
        BatchTopicReader.Outline outline = records.outline(batch);
        if (outline != null) {
            tallies.catchUp();
        }
        parser.throwIfNewerFormat(batch);
        if (outline == null || outline.record().deleted()) {
            throw BatchException.unknown(batch, outline != null);
        }
        return snapshot(outline);
    }

    /** Joins a record with the tallies that have been read so far. */
    public BatchSnapshot snapshot(BatchTopicReader.Outline batch) {
        return new BatchSnapshot(
                batch.record(), Instant.ofEpochMilli(batch.writtenAtMillis()), tallies.of(batch.batch()));
    }

    /** The batches that pass the test, by what has been read so far. */
    public List<BatchSnapshot> snapshots(Predicate<BatchSnapshot> test) {
        return records
                .after(
                        new BatchTopicReader.SortKey(Instant.MAX, ""),
                        false,
                        batch -> test.test(snapshot(batch)),
                        Integer.MAX_VALUE)
                .stream()
                .map(this::snapshot)
                .toList();
    }

    /** Whether some batch's records could not be read, because a later release wrote them. */
    public boolean hasBatchOfNewerFormat() {
        return parser.hasMetNewerFormat();
    }

    /** The batches that have not ended, by what has been read so far. */
    public List<BatchTopicReader.Outline> unfinished() {
        return records.retainUnfinished(batch -> snapshot(batch).state().isFinal());
    }

    /** Replaces the batch's record. This fences any submit of the batch that is running. */
    public void rewrite(String batch, UnaryOperator<BatchRecord> change) {
        write(batch, writer -> writer.commit(change.apply(record(batch))));
    }

    /** Reads the deployment's latest settings. */
    public DeploymentSettings settings() {
        records.catchUp();
        return records.settings();
    }

    public void writeSettings(DeploymentSettings settings) {
        write(DeploymentSettings.KEY, writer -> writer.commit(settings));
    }

    /** Fences the batch's previous writer. The new one follows the settings that have been read so far. */
    public BatchWriter openWriter(String batch, KafkaSettings.Batching batching) {
        return openWriter(batch, batching, null);
    }

    /** @param transactionTime how long a transaction may take on a slow link, or null for the usual timeouts */
    public BatchWriter openWriter(String batch, KafkaSettings.Batching batching, @Nullable Duration transactionTime) {
        return new BatchWriter(cluster, batch, batching, records.settings().compression(), transactionTime);
    }

    /** Runs a change as the only writer of the batch, and runs it again if another writer fences this one. */
    public void write(String batch, Consumer<BatchWriter> change) {
        for (int attempt = 1; ; attempt++) {
            try (BatchWriter writer = openWriter(batch, KafkaSettings.Batching.SMALL)) {
                change.accept(writer);
                return;
            } catch (KafkaException e) {
                if (!KafkaFailures.isFenced(e) || attempt == MAX_WRITE_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() {
        records.close();
        tallies.close();
    }
}

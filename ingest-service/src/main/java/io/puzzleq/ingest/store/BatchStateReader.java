package io.puzzleq.ingest.store;

import io.puzzleq.ingest.status.BatchStatus;
import io.puzzleq.ingest.submit.QueueSelector;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Tally;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Joins batches' records with their tallies. The two are read apart, so that a submit never waits for a dead worker. */
public final class BatchStateReader implements AutoCloseable {
    /** An open batch with no job left holds its queue for this long after its last one. */
    private static final Duration CLAIM_LIFETIME = Duration.ofMinutes(1);

    public final BatchTopicReader records;
    public final TallyTopicReader tallies;
    private final StoredRecordParser parser;

    public BatchStateReader(ClusterConnection cluster, @Nullable String only) {
        parser = new StoredRecordParser(only);
        records = new BatchTopicReader(cluster, parser);
        tallies = new TallyTopicReader(cluster, parser);
    }

    /** The batch's record as of now, which may be a stub. */
    public @Nullable BatchRecord record(String batch) {
        records.catchUp();
        parser.throwIfNewerFormat(batch);
        return records.fullRecord(batch);
    }

    /** The record as far as it has arrived, without waiting for Kafka. */
    public BatchRecord recentRecord(BatchRecord known) {
        records.pollWithoutWaiting();
        BatchRecord recent = records.fullRecord(known.batch());
        return recent == null || recent.deleted() ? known : recent;
    }

    /** The outline as of now, with tallies that were read after it. Null if there is no such batch. */
    public BatchTopicReader.@Nullable Outline outlineWithTallies(String batch) {
        records.catchUp();
        BatchTopicReader.Outline outline = records.outline(batch);
        if (outline != null) {
            tallies.catchUp();
        }
        parser.throwIfNewerFormat(batch);
        return outline;
    }

    /** By the tallies that have been read. */
    public BatchStatus.State stateOf(BatchTopicReader.Outline batch) {
        return BatchStatus.stateOf(batch.record(), tallies.of(batch.batch()).sum(Tally::finished));
    }

    public List<BatchTopicReader.Outline> unfinished() {
        return records.retainUnfinished(batch -> stateOf(batch).isFinal());
    }

    /** The claims of the batches that are unfinished, by tallies that may be some seconds old. */
    public List<QueueSelector.Claim> claims() {
        records.catchUp();
        long lately = System.currentTimeMillis() - CLAIM_LIFETIME.toMillis();
        Predicate<BatchTopicReader.Outline> isBeingSubmitted =
                batch -> !batch.record().isClosed() && batch.writtenAtMillis() > lately;
        if (!unfinished().stream().allMatch(isBeingSubmitted)) {
            tallies.catchUpWithoutWaitingForWriters();
        }
        return unfinished().stream()
                .filter(isBeingSubmitted.or(batch -> tallies.of(batch.batch()).sum(Tally::finished)
                        < batch.record().jobs()))
                .map(batch -> new QueueSelector.Claim(batch.batch(), batch.queue(), batch.joinedQueueAt()))
                .toList();
    }

    @Override
    public void close() {
        records.close();
        tallies.close();
    }
}

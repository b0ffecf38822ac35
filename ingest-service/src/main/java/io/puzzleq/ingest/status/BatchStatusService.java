package io.puzzleq.ingest.status;

import static java.util.Objects.requireNonNull;

import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.store.BatchException;
import io.puzzleq.ingest.store.BatchStateReader;
import io.puzzleq.ingest.store.BatchTopicReader;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.slf4j.LoggerFactory;

/** Works out where batches stand. Safe for all threads. */
public final class BatchStatusService {
    public static final Field<Integer> WAIT = new Field<>(
            "wait",
            FieldType.range("SECONDS", 0, 86_400),
            0,
            "Answer as soon as the batch ends, or after so many seconds.");

    /** A long list is made and handed on in pieces. */
    private static final int PIECE = 1000;

    private static final long GLANCE_MILLIS = 15;
    private static final long FULL_LOOK_NANOS = 2_000_000_000;

    /** Takes statuses one by one. */
    public interface Sink<E extends Exception> {
        void accept(BatchStatus status) throws E;
    }

    private final BatchService batches;
    private final BatchStateReader ledger;

    public BatchStatusService(BatchService batches) {
        this.batches = batches;
        ledger = batches.ledger;
    }

    public BatchStatus of(String batch) {
        BatchService.checkId(batch);
        BatchTopicReader.Outline outline = ledger.outlineWithTallies(batch);
        if (outline == null || outline.record().deleted()) {
            throw BatchException.unknown(batch, outline != null);
        }
        return of(List.of(outline)).stream().findAny().orElseThrow(() -> BatchException.unknown(batch, true));
    }

    /** Returns as soon as the batch has ended, or the time is over, or nobody wants the answer. */
    public BatchStatus awaitEnd(String batch, Duration timeout, BooleanSupplier abandoned) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            BatchStatus status = of(batch);
            if (status.state().isFinal() || System.nanoTime() - deadline >= 0 || abandoned.getAsBoolean()) {
                return status;
            }
            long until = System.nanoTime() + Math.min(FULL_LOOK_NANOS, deadline - System.nanoTime());
            do {
                Thread.sleep(GLANCE_MILLIS);
                ledger.records.pollWithoutWaiting();
                ledger.tallies.pollWithoutWaiting();
            } while (System.nanoTime() - until < 0
                    && !ledger.stateOf(requireNonNull(ledger.records.outline(batch)))
                            .isFinal());
        }
    }

    public <E extends Exception> void list(BatchListQuery query, Sink<E> sink) throws E {
        ledger.records.catchUp();
        ledger.tallies.catchUp();
        BatchStatus.State wanted = query.state();
        boolean unfinishedOnly = wanted != null && !wanted.isFinal();
        if (unfinishedOnly) {
            ledger.unfinished();
        }
        Predicate<BatchTopicReader.Outline> mayBeWanted = batch -> wanted == null
                || ledger.stateOf(batch) == wanted
                || wanted == BatchStatus.State.EXPIRED && isAwaited(batch);
        BatchTopicReader.SortKey place = query.start(ledger.records);
        for (long left = query.limit(); left > 0; ) {
            List<BatchTopicReader.Outline> piece =
                    ledger.records.after(place, unfinishedOnly, mayBeWanted, (int) Math.min(PIECE, left));
            if (piece.isEmpty()) {
                return;
            }
            place = piece.get(piece.size() - 1).sortKey();
            for (BatchStatus status : of(piece)) {
                if (wanted == null || status.state() == wanted) {
                    sink.accept(status);
                    left--;
                }
            }
        }
    }

    private boolean isAwaited(BatchTopicReader.Outline batch) {
        return batch.record().isClosed() && !ledger.stateOf(batch).isFinal();
    }

    /** Leaves out any that is deleted meanwhile. */
    List<BatchStatus> of(List<BatchTopicReader.Outline> outlines) {
        // A delete takes tallies away, so they are held still, and the records are read after them. So are the offsets.
        List<BatchTallies> counted =
                outlines.stream().map(batch -> ledger.tallies.of(batch.batch())).toList();
        ResultRetention retention = new ResultRetention(batches.cluster);
        LostJobDetector expiry = null;
        List<BatchStatus> statuses = new ArrayList<>();
        for (int i = 0; i < outlines.size(); i++) {
            BatchTopicReader.Outline batch = outlines.get(i);
            BatchTallies counts = counted.get(i);
            if (batch.record().isClosed()
                    && !BatchStatus.stateOf(batch.record(), counts.sum(Tally::finished))
                            .isFinal()) {
                if (expiry == null) {
                    ledger.records.catchUp();
                    expiry = new LostJobDetector(batches.cluster);
                }
                BatchRecord record = ledger.records.fullRecord(batch.batch());
                if (record == null || record.deleted()) {
                    continue;
                }
                if (expiry.hasLostJobsOf(record)) {
                    statuses.addAll(expired(batch));
                    continue;
                }
            }
            statuses.add(BatchStatus.of(batch, counts, ledger.tallies, retention.hasDeletedAny(counts)));
        }
        return statuses;
    }

    /** For a batch of which nothing is left to solve: its results may just have come, or it may have been deleted. */
    private List<BatchStatus> expired(BatchTopicReader.Outline batch) {
        ledger.tallies.catchUp();
        BatchTallies counts = ledger.tallies.of(batch.batch());
        BatchTopicReader.Outline now = batch;
        if (!BatchStatus.stateOf(batch.record(), counts.sum(Tally::finished)).isFinal()) {
            try {
                // Written down, since a worker may yet answer jobs that it had fetched, and a final state is final.
                batches.rewrite(batch.batch(), BatchRecord::asExpired);
            } catch (BatchException deleted) {
                return List.of();
            } catch (KafkaException e) {
                LoggerFactory.getLogger(BatchStatusService.class)
                        .debug("can't record that batch {} has expired", batch.batch(), e);
            }
            now = new BatchTopicReader.Outline(
                    batch.record().asExpired(),
                    batch.position(),
                    System.currentTimeMillis(),
                    batch.queue(),
                    batch.joinedQueueAt());
        }
        return List.of(BatchStatus.of(
                now, counts, ledger.tallies, new ResultRetention(batches.cluster).hasDeletedAny(counts)));
    }
}

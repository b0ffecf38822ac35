package io.puzzleq.ingest;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.kafka.BatchRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.slf4j.LoggerFactory;

/** Works out where batches stand. Safe for all threads. */
public final class Statuses {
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

    private final Batches batches;
    private final Ledger ledger;

    Statuses(Batches batches) {
        this.batches = batches;
        ledger = batches.ledger;
    }

    BatchStatus of(String batch) {
        Batches.checkId(batch);
        BatchRecords.Outline outline = ledger.counted(batch);
        if (outline == null || outline.record().deleted()) {
            throw BatchException.unknown(batch, outline != null);
        }
        return of(List.of(outline)).stream().findAny().orElseThrow(() -> BatchException.unknown(batch, true));
    }

    /** Returns as soon as the batch has ended, or the time is over, or nobody wants the answer. */
    public BatchStatus awaitEnd(String batch, Duration patience, BooleanSupplier abandoned)
            throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            BatchStatus status = of(batch);
            if (status.state().isFinal() || System.nanoTime() - deadline >= 0 || abandoned.getAsBoolean()) {
                return status;
            }
            long until = System.nanoTime() + Math.min(FULL_LOOK_NANOS, deadline - System.nanoTime());
            do {
                Thread.sleep(GLANCE_MILLIS);
                ledger.records.takeArrivals();
                ledger.tallies.takeArrivals();
            } while (System.nanoTime() - until < 0
                    && !ledger.stateOf(requireNonNull(ledger.records.outline(batch)))
                            .isFinal());
        }
    }

    public <E extends Exception> void list(Listing listing, Sink<E> sink) throws E {
        ledger.records.catchUp();
        ledger.tallies.catchUp();
        BatchStatus.State wanted = listing.state();
        boolean unfinishedOnly = wanted != null && !wanted.isFinal();
        if (unfinishedOnly) {
            ledger.unfinished();
        }
        Predicate<BatchRecords.Outline> mayBeWanted = batch -> wanted == null
                || ledger.stateOf(batch) == wanted
                || wanted == BatchStatus.State.EXPIRED && isAwaited(batch);
        BatchRecords.Place place = listing.start(ledger.records);
        for (long left = listing.limit(); left > 0; ) {
            List<BatchRecords.Outline> piece =
                    ledger.records.after(place, unfinishedOnly, mayBeWanted, (int) Math.min(PIECE, left));
            if (piece.isEmpty()) {
                return;
            }
            place = piece.get(piece.size() - 1).place();
            for (BatchStatus status : of(piece)) {
                if (wanted == null || status.state() == wanted) {
                    sink.accept(status);
                    left--;
                }
            }
        }
    }

    private boolean isAwaited(BatchRecords.Outline batch) {
        return batch.record().isClosed() && !ledger.stateOf(batch).isFinal();
    }

    /** Leaves out any that is deleted meanwhile. */
    List<BatchStatus> of(List<BatchRecords.Outline> outlines) {
        List<BatchRecords.Outline> checked = new ArrayList<>();
        Expiry expiry = null;
        for (BatchRecords.Outline batch : outlines) {
            if (isAwaited(batch)) {
                expiry = expiry == null ? new Expiry(batches.cluster) : expiry;
                checked.addAll(checkedForExpiry(batch, expiry));
            } else {
                checked.add(batch);
            }
        }
        // The tallies must be older than the offsets that they are held against.
        Map<String, Counts> before = new HashMap<>();
        checked.forEach(batch -> before.put(batch.batch(), ledger.tallies.of(batch.batch())));
        Retention retention = new Retention(batches.cluster);
        return checked.stream()
                .map(batch -> BatchStatus.of(
                        batch, ledger.tallies, retention.hasDeletedAny(requireNonNull(before.get(batch.batch())))))
                .toList();
    }

    private List<BatchRecords.Outline> checkedForExpiry(BatchRecords.Outline batch, Expiry expiry) {
        BatchRecord record = ledger.records.whole(batch.batch());
        if (record == null || record.deleted()) {
            return List.of();
        }
        if (!expiry.hasLostJobsOf(record)) {
            return List.of(batch);
        }
        ledger.tallies.catchUp();
        if (!isAwaited(batch)) {
            return List.of(batch);
        }
        try {
            // Written down, since a worker may yet answer jobs that it had fetched, and a final state is final.
            batches.rewrite(batch.batch(), BatchRecord::expire);
        } catch (BatchException deleted) {
            return List.of();
        } catch (KafkaException e) {
            LoggerFactory.getLogger(Statuses.class).debug("can't record that batch {} has expired", batch.batch(), e);
        }
        return List.of(new BatchRecords.Outline(
                batch.record().expire(), batch.spot(), System.currentTimeMillis(), batch.queue(), batch.claimOrder()));
    }
}

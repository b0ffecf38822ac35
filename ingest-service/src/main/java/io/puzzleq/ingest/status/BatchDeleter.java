package io.puzzleq.ingest.status;

import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.store.BatchException;
import io.puzzleq.ingest.store.BatchStateReader;
import io.puzzleq.ingest.store.BatchTopicReader;
import io.puzzleq.kafka.log.EventLog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.slf4j.LoggerFactory;

/** Deletes batches. A stub stays, because results and dead letters under the id may remain, and old workers remember it. */
public final class BatchDeleter {
    /** For so long after its results were due to go, a batch says that they have. */
    private static final Duration GRACE = Duration.ofDays(7);

    private static final Duration USUAL_RETENTION = Duration.ofDays(7);
    private static final int IN_A_TRANSACTION = 1000;

    /** No batch can have this id. One writer serves many batches, which is safe since nothing else writes to old ones. */
    private static final String WRITER = "-forget";

    private final BatchService batches;
    private final BatchStateReader ledger;

    public BatchDeleter(BatchService batches) {
        this.batches = batches;
        ledger = batches.ledger;
    }

    public void delete(String batch) {
        BatchStatus status = batches.status(batch);
        if (!status.state().isFinal()) {
            throw new BatchException(
                    BatchException.Reason.CONFLICT,
                    "batch " + batch + " is still " + status.state()
                            + (status.state() == BatchStatus.State.CANCELLING
                                    ? "; wait for its end"
                                    : "; cancel it, or wait for its end"));
        }
        batches.write(batch, writer -> {
            writer.remove(batches.record(batch), ledger.tallies.of(batch).tallies());
            writer.commit();
        });
    }

    /** Deletes the batches whose results are long gone, by what has been read of them. A lack of rights is no error. */
    public void forgetOld() {
        Instant now = Instant.now();
        BatchTopicReader.SortKey place = new BatchTopicReader.SortKey(now.minus(GRACE), "");
        if (ledger.records.after(place, false, batch -> true, 1).isEmpty()) {
            return;
        }
        try {
            Duration kept =
                    batches.cluster.configs().retention(batches.cluster.topics().results());
            long due = now.minus(GRACE)
                    .minus(kept == null || kept.isNegative() ? USUAL_RETENTION : kept)
                    .toEpochMilli();
            Predicate<BatchTopicReader.Outline> isOld =
                    batch -> (ledger.stateOf(batch).isFinal() || !batch.record().isClosed())
                            && Math.max(
                                            batch.writtenAtMillis(),
                                            ledger.tallies.of(batch.batch()).lastAtMillis())
                                    < due;
            ResultRetention retention = new ResultRetention(batches.cluster);
            for (var old = ledger.records.after(place, false, isOld, IN_A_TRANSACTION);
                    !old.isEmpty();
                    old = ledger.records.after(place, false, isOld, IN_A_TRANSACTION)) {
                place = old.get(old.size() - 1).sortKey();
                List<BatchTopicReader.Outline> gone = old.stream()
                        .filter(batch -> retention.hasDeletedAll(ledger.tallies.of(batch.batch())))
                        .toList();
                forget(gone.stream().filter(batch -> batch.record().isClosed()).toList());
                gone.stream().filter(batch -> !batch.record().isClosed()).forEach(this::forgetAbandoned);
            }
        } catch (KafkaException e) {
            LoggerFactory.getLogger(BatchDeleter.class).debug("can't forget old batches for now", e);
        }
    }

    /** Its submit could be resumed at this moment, so this takes the batch's own id, and looks again. */
    private void forgetAbandoned(BatchTopicReader.Outline seen) {
        batches.write(seen.batch(), writer -> {
            ledger.records.catchUp();
            if (seen.equals(ledger.records.outline(seen.batch()))) {
                writer.remove(seen.record(), ledger.tallies.of(seen.batch()).tallies());
                writer.commit();
            }
        });
    }

    private void forget(List<BatchTopicReader.Outline> old) {
        if (!old.isEmpty()) {
            batches.write(WRITER, writer -> {
                old.forEach(batch -> writer.remove(
                        batch.record(), ledger.tallies.of(batch.batch()).tallies()));
                writer.commit();
            });
            EventLog.LOG
                    .atInfo()
                    .addKeyValue("event", "batches-forgotten")
                    .log("forgot {} batches whose results are long gone", old.size());
        }
    }
}

package io.puzzleq.ingest.status;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.status.ForgetRule;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes batches. A deleted batch keeps a small record that refuses its id, because its results and dead letters may
 * still be on their topics, and running workers remember a cancelled id.
 */
public final class BatchDeleter {
    private static final Logger LOG = LoggerFactory.getLogger(BatchDeleter.class);
    private static final int MAX_BATCHES_PER_TRANSACTION = 1000;

    /** No batch can have this id. One writer may delete many closed batches, because nothing else writes to old ones. */
    private static final String SHARED_WRITER = "-forget";

    /** No owner can have this name. */
    private static final String BY_ITSELF = "(retention)";

    private final BatchStore store;

    public BatchDeleter(BatchStore store) {
        this.store = store;
    }

    /** Throws {@link BatchException} unless the batch has ended. */
    public void delete(BatchStatus status, String by) {
        String batch = status.batch();
        if (!status.state().isFinal()) {
            throw new BatchException(
                    BatchException.Reason.CONFLICT,
                    "batch " + batch + " is still " + status.state()
                            + (status.state() == BatchStatus.State.CANCELLING
                                    ? "; wait for its end"
                                    : "; cancel it, or wait for its end"));
        }
        store.write(batch, writer -> {
            Instant now = store.time().now();
            writer.delete(
                    List.of(new BatchSnapshot(
                            store.record(batch), now, store.tallies().of(batch))),
                    by,
                    now);
        });
    }

    /** Deletes the batches that the {@link ForgetRule} allows, by what has been read so far. A failure is only logged. */
    public void forgetOld() {
        Instant now = store.time().now();
        BatchTopicReader.SortKey after = new BatchTopicReader.SortKey(now.minus(ForgetRule.GRACE_PERIOD), "");
        if (store.records().after(after, false, batch -> true, 1).isEmpty()) {
            return;
        }
        try {
            ClusterConnection cluster = store.cluster();
            String topic = cluster.topics().results();
            ForgetRule rule = new ForgetRule(now, cluster.configs().resultRetention(), cluster.oldestTimestamp(topic));
            while (true) {
                List<BatchTopicReader.Outline> old = store.records()
                        .after(after, false, batch -> rule.allows(store.snapshot(batch)), MAX_BATCHES_PER_TRANSACTION);
                if (old.isEmpty()) {
                    return;
                }
                after = old.get(old.size() - 1).sortKey();
                forgetClosed(old.stream()
                        .filter(batch -> batch.record().isClosed())
                        .map(store::snapshot)
                        .toList());
                old.stream().filter(batch -> !batch.record().isClosed()).forEach(this::forgetAbandoned);
            }
        } catch (KafkaException e) {
            LOG.debug("can't forget old batches for now", e);
        }
    }

    /** Someone may be resuming the submit at this moment. So this fences the batch's own writer, and then checks again. */
    private void forgetAbandoned(BatchTopicReader.Outline seen) {
        store.write(seen.batch(), writer -> {
            store.records().catchUp();
            if (seen.equals(store.records().outline(seen.batch()))) {
                writer.delete(
                        List.of(store.snapshot(seen)), BY_ITSELF, store.time().now());
            }
        });
    }

    private void forgetClosed(List<BatchSnapshot> batches) {
        if (!batches.isEmpty()) {
            store.write(
                    SHARED_WRITER,
                    writer -> writer.delete(batches, BY_ITSELF, store.time().now()));
            EventLog.LOG
                    .atInfo()
                    .addKeyValue("event", "batches-forgotten")
                    .log("forgot {} batches whose results are long gone", batches.size());
        }
    }
}

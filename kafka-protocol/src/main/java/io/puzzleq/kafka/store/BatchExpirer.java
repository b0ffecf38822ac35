package io.puzzleq.kafka.store;

import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.LostJobsRule;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds batches that have lost jobs by the {@link LostJobsRule}, and marks them as expired. The mark is stored because a
 * worker may still answer jobs that it had fetched, and a final state must not change afterwards.
 */
public final class BatchExpirer {
    private static final Logger LOG = LoggerFactory.getLogger(BatchExpirer.class);

    private final BatchStore store;

    public BatchExpirer(BatchStore store) {
        this.store = store;
    }

    /** Returns the batches as they are afterwards, without any that were deleted meanwhile. */
    public List<BatchSnapshot> expireLostBatches(List<BatchSnapshot> batches) {
        if (batches.stream().noneMatch(BatchSnapshot::awaitsResults)) {
            return batches;
        }
        // Deleting a batch removes its tallies, so it looks unfinished. Reading the records again shows that case.
        store.records().catchUp();
        LostJobDetector detector = new LostJobDetector(store.cluster());
        return batches.stream()
                .flatMap(batch -> Stream.ofNullable(batch.awaitsResults() ? expireIfLost(batch, detector) : batch))
                .toList();
    }

    private @Nullable BatchSnapshot expireIfLost(BatchSnapshot batch, LostJobDetector detector) {
        BatchRecord record = store.records().fullRecord(batch.batch());
        if (record == null || record.deleted()) {
            return null;
        }
        if (!detector.hasLostJobs(record)) {
            return batch;
        }
        // No job is left, but perhaps only because the last results have just been committed.
        store.tallies().catchUp();
        BatchSnapshot latest = new BatchSnapshot(
                batch.record(), batch.writtenAt(), store.tallies().of(batch.batch()));
        if (!latest.awaitsResults()) {
            return latest;
        }
        try {
            store.rewrite(batch.batch(), BatchRecord::asExpired);
        } catch (BatchException deleted) {
            return null;
        } catch (KafkaException e) {
            LOG.debug("can't record that batch {} has expired", batch.batch(), e);
        }
        return latest.asExpired(store.time().now());
    }
}

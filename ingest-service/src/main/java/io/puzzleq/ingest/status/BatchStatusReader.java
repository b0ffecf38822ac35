package io.puzzleq.ingest.status;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.status.BatchActivity;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.status.RetainedResults;
import io.puzzleq.kafka.store.BatchStore;
import java.time.Instant;
import java.util.List;

/** Turns snapshots of batches into their statuses. It only reads. */
final class BatchStatusReader {
    private final BatchStore store;
    private final ClusterConnection cluster;
    private final LiveWorkers liveWorkers;

    BatchStatusReader(BatchStore store, LiveWorkers liveWorkers) {
        this.liveWorkers = liveWorkers;
        this.store = store;
        cluster = store.cluster();
    }

    List<BatchStatus> statuses(List<BatchSnapshot> batches) {
        RetainedResults retained = retainedResults(batches.stream()
                .flatMap(batch -> batch.tallies().tallies().stream())
                .toList());
        List<WorkerAnnouncement> workers =
                batches.stream().allMatch(batch -> batch.state().isFinal()) ? null : liveWorkers.recent();
        Instant now = store.time().now();
        return batches.stream()
                .map(batch -> batch.status(
                                now, store.tallies().rate(batch.batch()), retained.hasDeletedAny(batch.tallies()))
                        .with(
                                workers == null || batch.state().isFinal()
                                        ? BatchActivity.NONE
                                        : BatchActivity.of(batch, workers, now)))
                .toList();
    }

    /** Asks Kafka only for the parts that these tallies will be compared with. */
    private RetainedResults retainedResults(List<Tally> tallies) {
        String topic = cluster.topics().results();
        boolean needsOffsets = tallies.stream().anyMatch(tally -> tally.firstResults().length > 0);
        boolean needsTime = tallies.stream().anyMatch(tally -> tally.firstResults().length == 0);
        return new RetainedResults(
                needsOffsets ? cluster.startOffsets(topic) : List.of(),
                needsOffsets ? cluster.endOffsets(topic) : List.of(),
                needsTime ? cluster.oldestTimestamp(topic) : Instant.MIN);
    }
}

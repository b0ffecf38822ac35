package io.puzzleq.ingest.status;

import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.topic.TopicReplacedException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Finds out why no results are coming, and says each cause once. */
public final class StallDiagnoser {
    private static final long STALL_NANOS = 10_000_000_000L;

    private final BatchService batches;
    private final BatchListener listener;
    private @Nullable BatchNotice lastNotice;
    private long submitted = -1;
    private long submittedSince;

    public StallDiagnoser(BatchService batches, BatchListener listener) {
        this.batches = batches;
        this.listener = listener;
    }

    /** Returns the batch's status, or null while Kafka is away. */
    public @Nullable BatchStatus diagnose(String batch, TopicReader results) {
        try {
            results.refreshPartitions();
            BatchStatus status = batches.status(batch);
            notifyIfNew(cause(status));
            return status;
        } catch (KafkaException e) {
            if (KafkaFailures.isFatal(e) || e instanceof TopicReplacedException) {
                throw e;
            }
            notifyIfNew(new BatchNotice.KafkaUnavailable(
                    KafkaFailures.describe(e, batches.cluster.settings().bootstrapServers())));
            return null;
        }
    }

    private @Nullable BatchNotice cause(BatchStatus status) {
        if (status.total() != submitted) {
            submitted = status.total();
            submittedSince = System.nanoTime();
        }
        if (status.state().isFinal()) {
            return null;
        }
        if (status.finished() < status.total()
                && !batches.cluster.hasMembers(batches.cluster.topics().fastGroup())) {
            return new BatchNotice.NoWorker();
        }
        if (status.state() == BatchStatus.State.SUBMITTING && System.nanoTime() - submittedSince > STALL_NANOS) {
            return new BatchNotice.SubmitStalled(status.batch(), submitted);
        }
        return null;
    }

    private void notifyIfNew(@Nullable BatchNotice cause) {
        if (cause != null && !cause.equals(lastNotice)) {
            listener.notice(cause);
        }
        lastNotice = cause;
    }
}

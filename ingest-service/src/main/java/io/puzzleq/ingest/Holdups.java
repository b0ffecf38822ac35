package io.puzzleq.ingest;

import io.puzzleq.kafka.Failures;
import io.puzzleq.kafka.TopicReplaced;
import io.puzzleq.kafka.TopicTail;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Finds out why no results are coming, and says each cause once. */
final class Holdups {
    private static final long STALL_NANOS = 10_000_000_000L;

    private final Batches batches;
    private final Watcher watcher;
    private @Nullable Notice said;
    private long submitted = -1;
    private long submittedSince;

    Holdups(Batches batches, Watcher watcher) {
        this.batches = batches;
        this.watcher = watcher;
    }

    /** Returns the batch's status, or null while Kafka is away. */
    @Nullable
    BatchStatus explain(String batch, TopicTail results) {
        try {
            results.noticeChanges();
            BatchStatus status = batches.status(batch);
            say(cause(status));
            return status;
        } catch (KafkaException e) {
            if (Failures.isRefusal(e) || e instanceof TopicReplaced) {
                throw e;
            }
            say(new Notice.KafkaAway(
                    Failures.describe(e, batches.cluster.settings().bootstrapServers())));
            return null;
        }
    }

    private @Nullable Notice cause(BatchStatus status) {
        if (status.total() != submitted) {
            submitted = status.total();
            submittedSince = System.nanoTime();
        }
        if (status.state().isFinal()) {
            return null;
        }
        if (status.finished() < status.total()
                && !batches.cluster.hasMembers(batches.cluster.topics().fastGroup())) {
            return new Notice.NoWorker();
        }
        if (status.state() == BatchStatus.State.SUBMITTING && System.nanoTime() - submittedSince > STALL_NANOS) {
            return new Notice.SubmitStalled(status.batch(), submitted);
        }
        return null;
    }

    private void say(@Nullable Notice cause) {
        if (cause != null && !cause.equals(said)) {
            watcher.notice(cause);
        }
        said = cause;
    }
}

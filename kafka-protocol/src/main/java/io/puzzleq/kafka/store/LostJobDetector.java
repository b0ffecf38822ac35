package io.puzzleq.kafka.store;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.status.LostJobsRule;
import io.puzzleq.kafka.status.TopicProgress;
import io.puzzleq.kafka.topic.Deployment;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Asks Kafka for what the {@link LostJobsRule} needs. It caches the offsets, so an instance serves only one pass over the batches. */
final class LostJobDetector {
    private final ClusterConnection cluster;
    private final Deployment deployment;
    private final Map<String, TopicProgress> progress = new HashMap<>();

    LostJobDetector(ClusterConnection cluster) {
        this.cluster = cluster;
        deployment = cluster.deployment();
    }

    /** Also true for a batch that has just finished, so the caller must read its tallies afterwards. */
    boolean hasLostJobs(BatchRecord batch) {
        // A job topic is read before its slow topic, so a job that is forwarded meanwhile is seen in one of them.
        LostJobsRule.topicsOf(batch, deployment).forEach(topic -> progress.computeIfAbsent(topic, this::readProgress));
        LostJobsRule.Verdict verdict = LostJobsRule.judge(batch, deployment, progress);
        return verdict instanceof LostJobsRule.Lost
                || verdict instanceof LostJobsRule.LostUnlessWaitingIn lost
                        && lost.topics().stream().noneMatch(topic -> hasUnfinishedJob(topic, batch.batch()));
    }

    private TopicProgress readProgress(String topic) {
        return new TopicProgress(
                cluster.startOffsets(topic),
                cluster.committedOffsets(cluster.topics().groupOf(topic), topic));
    }

    /** Scans the records that the workers have not passed. For a running batch, the first one is usually a match. */
    private boolean hasUnfinishedJob(String topic, String batch) {
        TopicProgress known = requireNonNull(progress.get(topic));
        if (known.hasPassed(cluster.endOffsets(topic))) {
            return false;
        }
        AtomicBoolean found = new AtomicBoolean();
        try (TopicReader reader = new TopicReader(cluster, topic, known.committed())) {
            reader.catchUp(
                    job -> {
                        BatchJobKey key = BatchJobKey.from(job.headers(), JobHeaders.BATCH);
                        found.compareAndSet(false, key != null && key.batch().equals(batch));
                    },
                    found::get);
        }
        return found.get();
    }
}

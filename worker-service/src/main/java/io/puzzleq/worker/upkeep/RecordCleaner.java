package io.puzzleq.worker.upkeep;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.ResultClearingRule;
import io.puzzleq.kafka.store.BatchExpirer;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.worker.record.CommitMetadata;
import io.puzzleq.worker.store.PositionCopies;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes answered jobs, results and dead letters once their {@link Retention} is over. One worker does this at a time, but it
 * would do no harm if several did.
 */
public final class RecordCleaner {
    private static final Logger LOG = LoggerFactory.getLogger(RecordCleaner.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(2);
    private static final Duration MAX_INTERVAL = Duration.ofMinutes(1);

    private final ClusterConnection cluster;
    private final PositionCopies positions;
    private final TimeSource time;
    private long dueAt;
    private boolean warned;

    public RecordCleaner(ClusterConnection cluster, PositionCopies positions, TimeSource time) {
        this.cluster = cluster;
        this.positions = positions;
        this.time = time;
        dueAt = time.nanos();
    }

    public void cleanIfDue(Deployment deployment, BatchStore store) {
        if (time.nanos() - dueAt < 0) {
            return;
        }
        dueAt = time.nanos() + MAX_INTERVAL.toNanos();
        Duration retention = cluster.configs().resultRetention();
        if (retention == null) {
            warn("the results' retention can't be read without the right DescribeConfigs");
        } else if (!retention.isNegative()) {
            dueAt = time.nanos()
                    + Math.max(MIN_INTERVAL.toMillis(), Math.min(MAX_INTERVAL.toMillis(), retention.toMillis() / 2))
                            * 1_000_000;
            clearResults(time.now().minus(retention), store);
        }
        deployment.jobTopics().forEach(topic -> clearAnsweredJobs(deployment, topic));
    }

    /** An operator may have rewound the group, so a job must be answered by both the group's commit and its copy. */
    private void clearAnsweredJobs(Deployment deployment, String topic) {
        Map<TopicPartition, Long> old =
                cluster.offsetsAfterOlderRecords(topic, time.now().minus(Retention.OF_ANSWERED_JOBS));
        if (old.isEmpty()) {
            return;
        }
        var copies = positions.find(old.keySet());
        var commits = cluster.committedOffsetsAndMetadata(deployment.topics().groupOf(topic), TIMEOUT);
        old.replaceAll((partition, offset) -> {
            long copied = CommitMetadata.of(copies.get(partition), deployment.id(topic))
                    .offset();
            OffsetAndMetadata commit = commits.get(partition);
            return Math.min(offset, commit == null ? copied : Math.min(copied, commit.offset()));
        });
        cluster.startTopicIdCheck(deployment, List.of(topic)).run();
        delete(old);
    }

    /** The offsets are read before the batches, so a batch that starts meanwhile has all its results after them. */
    private void clearResults(Instant retainedSince, BatchStore store) {
        TopicNames topics = cluster.topics();
        Map<TopicPartition, Long> results = cluster.offsetsAfterOlderRecords(topics.results(), retainedSince);
        if (results.isEmpty()
                && cluster.offsetsAfterOlderRecords(topics.deadLetters(), retainedSince)
                        .isEmpty()) {
            return;
        }
        ResultClearingRule rule = new ResultClearingRule(retainedSince);

        store.records().catchUp();
        store.tallies().catchUp();
        if (store.hasBatchOfNewerFormat()) {
            return;
        }
        List<BatchSnapshot> kept = new BatchExpirer(store).expireLostBatches(store.snapshots(rule::keepsResultsOf));
        for (BatchSnapshot batch : kept) {
            BatchRecord record = store.records().fullRecord(batch.batch());
            if (record != null && !record.deleted()) {
                ResultClearingRule.spareResultsOf(record, results);
            }
        }
        delete(results);
        delete(cluster.offsetsAfterOlderRecords(topics.deadLetters(), rule.deadLettersBefore(kept)));
    }

    private void delete(Map<TopicPartition, Long> offsets) {
        offsets.values().removeIf(offset -> offset == 0);
        try {
            if (!offsets.isEmpty()) {
                cluster.deleteRecordsBefore(offsets);
            }
        } catch (KafkaException e) {
            if (!(e instanceof AuthorizationException) && !KafkaFailures.isPolicyViolation(e)) {
                throw e;
            }
            warn("Kafka refuses to delete records (" + e.getMessage()
                    + "); workers need the right Delete on the topics");
        }
    }

    private void warn(String cause) {
        if (!warned) {
            LOG.warn("old records stay, and will fill the disk unless the topics limit them: {}", cause);
        }
        warned = true;
    }
}

package io.puzzleq.kafka.cluster;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.PositionCopy;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns Kafka's own {@link Retention} off on the topics of a deployment that has relied on it so far. */
final class RetentionSetup {
    static final String COST_FOR_JOBS =
            "Kafka deletes jobs by that limit even if they are unsolved, and their batch expires";
    static final String COST_FOR_RESULTS = "Kafka deletes results by that limit even if their batch is still running";

    private static final Logger LOG = LoggerFactory.getLogger(RetentionSetup.class);

    private final ClusterConnection cluster;
    private final Deployment deployment;
    private final TopicNames topics;

    /** @param deployment has the position topic */
    RetentionSetup(ClusterConnection cluster, Deployment deployment) {
        this.cluster = cluster;
        this.deployment = deployment;
        topics = deployment.topics();
    }

    /**
     * Warns if Kafka still deletes records afterwards. The job topics are changed last, so their five days also mark a change
     * that broke off. Any other limit on a deployment that has its positions is the operator's choice.
     */
    void run(boolean positionsAreNew) {
        List<String> all = new ArrayList<>(deployment.jobTopics());
        all.addAll(List.of(topics.results(), topics.deadLetters()));
        Map<String, Long> millis = cluster.configs().retentionMillis(all);
        String cause = "";
        if (positionsAreNew || millis.getOrDefault(topics.jobs(), -1L) == Retention.OF_ANSWERED_JOBS.toMillis()) {
            try {
                turnOff();
                return;
            } catch (AuthorizationException | PolicyViolationException e) {
                cause = ", and puzzleq can't change that (" + e.getMessage() + ")";
                millis = cluster.configs().retentionMillis(all);
            }
        }
        warnOfLimits(deployment.jobTopics(), millis, cause, COST_FOR_JOBS);
        warnOfLimits(List.of(topics.results(), topics.deadLetters()), millis, cause, COST_FOR_RESULTS);
    }

    private void turnOff() {
        copyPositions();
        Duration results = cluster.configs().resultRetention();
        if (results != null) {
            cluster.configs().setResultRetention(results);
        }
        cluster.configs().removeRetention(deployment.jobTopics());
    }

    /** Jobs may outlast the groups' commits only once those have a copy. */
    private void copyPositions() {
        Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
        for (String group : List.of(topics.fastGroup(), topics.slowGroup())) {
            commits.putAll(cluster.committedOffsetsAndMetadata(group, ClusterConnection.TIMEOUT));
        }
        commits.entrySet()
                .removeIf(commit -> commit.getValue() == null
                        || !deployment.has(commit.getKey().topic()));
        if (commits.isEmpty()) {
            return;
        }
        Producer<byte[], byte[]> producer =
                cluster.settings().plainProducer(Compression.NONE, ClusterConnection.TIMEOUT);
        try {
            List<Future<RecordMetadata>> sends = new ArrayList<>();
            commits.forEach(
                    (partition, commit) -> sends.add(producer.send(PositionCopy.of(deployment, partition, commit)
                            .toRecord(topics, PositionCopy.initialKey(partition)))));
            sends.forEach(send -> KafkaFailures.await(send, ClusterConnection.TIMEOUT));
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private static void warnOfLimits(List<String> topics, Map<String, Long> millis, String cause, String cost) {
        List<String> limited = topics.stream()
                .filter(topic -> Retention.kafkaDeletesBy(millis.getOrDefault(topic, -1L)))
                .toList();
        if (!limited.isEmpty()) {
            LOG.warn("on {}, retention.ms is limited{}: {}", String.join(", ", limited), cause, cost);
        }
    }
}

package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.record.PackedPosition;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.kafka.topic.TopicReplacedException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InvalidMetadataException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A connection to a Kafka cluster that has our topics. Safe for all threads. Failures are {@link KafkaException}s. */
public final class ClusterConnection implements AutoCloseable {
    /** A wrong address must fail within 15 s of the process's start. */
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final KafkaSettings settings;
    private volatile Admin admin;
    private volatile @Nullable Deployment deploymentAtStart;
    private boolean closed;

    private ClusterConnection(KafkaSettings settings) {
        this.settings = settings;
        admin = settings.admin();
    }

    public TopicConfigs configs() {
        return new TopicConfigs(admin, settings);
    }

    private TopicSetup setup() {
        return new TopicSetup(admin, settings, configs());
    }

    public static ClusterConnection connect(KafkaSettings settings) {
        return connect(settings, TIMEOUT);
    }

    public static ClusterConnection connect(KafkaSettings settings, Duration timeout) {
        ClusterConnection cluster = new ClusterConnection(settings);
        try {
            cluster.deploymentAtStart = cluster.setup().createCoreTopics(cluster.deployment(timeout));
            return cluster;
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    public KafkaSettings settings() {
        return settings;
    }

    public TopicNames topics() {
        return settings.topics();
    }

    public Deployment deploymentAtStart() {
        return requireNonNull(deploymentAtStart);
    }

    /** The topics as they are now. */
    public Deployment deployment() {
        return deployment(TIMEOUT);
    }

    public Deployment deployment(Duration timeout) {
        Admin client = admin;
        try {
            return DeploymentReader.read(client, topics(), timeout);
        } catch (TimeoutException e) {
            // An OutOfMemoryError can end the client's thread. Only this message tells that apart from an outage.
            if (String.valueOf(e.getMessage()).contains("thread has exited")) {
                replace(client);
            }
            throw e;
        }
    }

    private synchronized void replace(Admin deadClient) {
        if (admin == deadClient && !closed) {
            admin = settings.admin();
        }
    }

    /**
     * Starts checking that the named topics still have the ids that they had in the deployment. Running the returned
     * task waits for the answer, and throws {@link TopicReplacedException} if one has not.
     */
    public Runnable startTopicIdCheck(Deployment known, Collection<String> topics) {
        return DeploymentReader.startTopicIdCheck(admin, known, topics);
    }

    public List<TopicInfo> topicInfo(List<String> topics) {
        return configs().topicInfo(topics);
    }

    /**
     * Creates the workers' topics if they are missing, and leaves the deleting of jobs and results to workers. Returns the
     * topics as they then are.
     */
    public Deployment prepareForWorkers() {
        Deployment found = deployment();
        Deployment prepared = setup().createWorkerTopics(found);
        new RetentionSetup(this, prepared).run(!found.has(topics().positions()));
        return prepared;
    }

    /** Creates and grows topics until there are this many queues and partitions. Null keeps a number as it is. */
    public Deployment setUp(@Nullable Integer queues, @Nullable Integer partitions) {
        prepareForWorkers();
        return setup().grow(queues, partitions);
    }

    /** For each partition, the offset after the last record, even one in an open transaction. */
    public List<Long> endOffsets(String topic) {
        return offsets(topic, OffsetSpec.latest());
    }

    /** For each partition, the first offset that Kafka has not deleted. */
    public List<Long> startOffsets(String topic) {
        return offsets(topic, OffsetSpec.earliest());
    }

    private List<Long> offsets(String topic, OffsetSpec spec) {
        return List.copyOf(offsets(partitions(topic), spec, IsolationLevel.READ_UNCOMMITTED, TIMEOUT)
                .values());
    }

    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions, Duration timeout) {
        return offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED, timeout);
    }

    /** For each partition, the start of the oldest open transaction, which a reader can't pass for now. */
    List<Long> stableOffsets(List<TopicPartition> partitions) {
        return List.copyOf(offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED, TIMEOUT)
                .values());
    }

    private Map<TopicPartition, Long> offsets(
            Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolation, Duration timeout) {
        Map<TopicPartition, OffsetSpec> request = partitions.stream().collect(Collectors.toMap(p -> p, p -> spec));
        var answers = retrying(() -> KafkaFailures.await(
                admin.listOffsets(request, new ListOffsetsOptions(isolation)).all(), timeout));
        Map<TopicPartition, Long> offsets = new LinkedHashMap<>();
        partitions.forEach(p -> offsets.put(p, requireNonNull(answers.get(p)).offset()));
        return offsets;
    }

    /**
     * For each partition that has records from before this time, the offset after them. It is never past an open
     * transaction.
     */
    public Map<TopicPartition, Long> offsetsAfterOlderRecords(String topic, Instant time) {
        List<TopicPartition> partitions = partitions(topic);
        Map<TopicPartition, Long> after =
                offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED, TIMEOUT);
        offsets(
                        partitions,
                        OffsetSpec.forTimestamp(Math.max(0, time.toEpochMilli())),
                        IsolationLevel.READ_UNCOMMITTED,
                        TIMEOUT)
                .forEach((partition, firstNewer) ->
                        after.merge(partition, firstNewer < 0 ? Long.MAX_VALUE : firstNewer, Math::min));
        offsets(partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED, TIMEOUT)
                .forEach((partition, start) ->
                        after.computeIfPresent(partition, (key, offset) -> offset > start ? offset : null));
        return after;
    }

    public void deleteRecordsBefore(Map<TopicPartition, Long> offsets) {
        Map<TopicPartition, RecordsToDelete> request = new HashMap<>();
        offsets.forEach((partition, offset) -> request.put(partition, RecordsToDelete.beforeOffset(offset)));
        KafkaFailures.await(admin.deleteRecords(request).all(), TIMEOUT);
    }

    /** Sets the offsets of a group that has no members. */
    public void setOffsets(String group, Map<TopicPartition, Long> offsets) {
        Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
        offsets.forEach((partition, offset) -> commits.put(partition, new OffsetAndMetadata(offset)));
        KafkaFailures.await(admin.alterConsumerGroupOffsets(group, commits).all(), TIMEOUT);
    }

    /** The time of the oldest record that Kafka still has, or {@link Instant#MAX} if the topic is empty. */
    public Instant oldestTimestamp(String topic) {
        Map<TopicPartition, OffsetSpec> request =
                partitions(topic).stream().collect(Collectors.toMap(p -> p, p -> OffsetSpec.forTimestamp(0)));
        return retrying(() -> KafkaFailures.await(admin.listOffsets(request).all(), TIMEOUT)).values().stream()
                .filter(first -> first.offset() >= 0)
                .map(first -> Instant.ofEpochMilli(first.timestamp()))
                .min(Comparator.naturalOrder())
                .orElse(Instant.MAX);
    }

    /**
     * The offset of the first record that is no more than this much older than the last, by the broker's clock. The topic must
     * have one partition and no transactions. Its last record is fetched, because not every broker can look up the newest time.
     */
    public long offsetBeforeNewest(Duration age, String topic) {
        long end = endOffsets(topic).get(0);
        long[] newest = {0};
        if (end > 0) {
            try (RecordFetcher fetcher = new RecordFetcher(this, topic)) {
                fetcher.read(new long[] {PackedPosition.of(0, end - 1)}, record -> newest[0] = record.timestamp());
            }
        }
        return Math.max(
                0,
                offsets(topic, OffsetSpec.forTimestamp(Math.max(0, newest[0] - age.toMillis())))
                        .get(0));
    }

    public Map<TopicPartition, OffsetAndMetadata> committedOffsetsAndMetadata(String group, Duration timeout) {
        return KafkaFailures.await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(), timeout);
    }

    /** For each partition, the group's committed offset, or 0. */
    public List<Long> committedOffsets(String group, String topic) {
        var offsets = committedOffsetsAndMetadata(group, TIMEOUT);
        return partitions(topic).stream()
                .map(offsets::get)
                .map(offset -> offset == null ? 0 : offset.offset())
                .toList();
    }

    public List<TopicPartition> partitions(String topic) {
        return IntStream.range(0, describe(topic).partitions().size())
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    TopicDescription describe(String topic) {
        return requireNonNull(configs().describe(List.of(topic)).get(topic));
    }

    public boolean hasMembers(String group) {
        try {
            ConsumerGroupDescription found = KafkaFailures.await(
                            admin.describeConsumerGroups(List.of(group)).all(), TIMEOUT)
                    .get(group);
            return found != null && !found.members().isEmpty();
        } catch (GroupIdNotFoundException neverJoined) {
            return false;
        }
    }

    /** Retries a call for a moment, because a broker may answer before it has heard of a new topic or leader. */
    static <T> T retrying(Supplier<T> call) {
        for (int attempt = 0; ; attempt++) {
            try {
                return call.get();
            } catch (InvalidMetadataException e) {
                if (attempt == 40) {
                    throw e;
                }
                LockSupport.parkNanos(50_000_000);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        admin.close(Duration.ZERO);
    }
}

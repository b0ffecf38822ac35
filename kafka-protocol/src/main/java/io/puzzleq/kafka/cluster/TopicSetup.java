package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.InvalidSettingException;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates and grows topics. */
final class TopicSetup {

    private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
    private static final Duration CREATE_TIMEOUT = ClusterConnection.TIMEOUT.multipliedBy(3);
    private static final long RETRY_NANOS = 50_000_000;

    private final Admin admin;
    private final TopicNames topics;
    private final TopicLayout layout;
    private final Set<String> explicitLayout;
    private final TopicConfigs configs;

    TopicSetup(Admin admin, KafkaSettings settings, TopicConfigs configs) {
        this.admin = admin;
        this.configs = configs;
        topics = settings.topics();
        layout = settings.layout();
        explicitLayout = settings.explicitLayout();
    }

    /**
     * Creates the core topics that are missing. A new deployment gets all other topics too, as far as we have the right.
     * An existing one keeps its number of queues, because its autoscaler may watch only those.
     */
    Deployment createCoreTopics(Deployment found) {
        List<String> missing = found.missing();
        boolean isNew = missing.equals(topics.core());
        create(layout, name -> missing.contains(name) || isNew && !found.has(name), missing::contains);
        if (missing.isEmpty() && !explicitLayout.isEmpty()) {
            warnOfIgnoredLayout(found);
        }
        return missing.isEmpty() ? found : read();
    }

    private void warnOfIgnoredLayout(Deployment found) {
        int partitions = found.partitions(topics.jobs());
        warnIfIgnored("partitions", "--partitions", layout.partitions(), partitions);
        warnIfIgnored(
                "replicationFactor",
                "--replication-factor",
                requireNonNullElse(layout.replicationFactor(), (short) 0),
                firstQueueReplicas());
        warnIfIgnored("maxRecordBytes", "--max-record-bytes", layout.maxRecordBytes(), firstQueueRecordBytes());
    }

    private void warnIfIgnored(String setting, String flag, int wanted, int actual) {
        if (explicitLayout.contains(setting) && wanted != actual) {
            LOG.warn("{} {} changes no existing topic, and {} exists with {}", flag, wanted, topics.jobs(), actual);
        }
    }

    Deployment createWorkerTopics(Deployment found) {
        if (topics.ofWorkers().stream().allMatch(found::has)) {
            return found;
        }
        create(
                likeTheFirstQueue(found.partitions(topics.jobs()), 1),
                name -> topics.ofWorkers().contains(name) && !found.has(name),
                name -> true);
        return read();
    }

    Deployment grow(@Nullable Integer queues, @Nullable Integer partitions) {
        Deployment found = read();
        TopicLayout wanted = likeTheFirstQueue(
                requireNonNullElse(partitions, found.partitions(topics.jobs())),
                requireNonNullElse(queues, found.queuesWithGaps()));
        refuseToShrink("queues", wanted.queues(), found.queuesWithGaps());
        refuseToShrink("partitions", wanted.partitions(), found.partitions(topics.jobs()));

        List<String> partitioned = new ArrayList<>(found.jobTopics());
        partitioned.add(topics.results());
        Map<String, NewPartitions> growth = new HashMap<>();
        partitioned.stream()
                .filter(name -> partitions != null && found.partitions(name) < partitions)
                .forEach(name -> growth.put(name, NewPartitions.increaseTo(wanted.partitions())));
        try {
            KafkaFailures.await(admin.createPartitions(growth).all(), CREATE_TIMEOUT);
        } catch (KafkaException e) {
            throw KafkaFailures.isPolicyViolation(e) ? KafkaFailures.policyViolation("it won't add partitions", e) : e;
        }
        create(wanted, name -> !found.has(name), name -> true);
        Deployment grown =
                await(now -> growth.keySet().stream().allMatch(name -> now.partitions(name) >= wanted.partitions()));
        awaitLeaders(grown, growth.keySet());
        return grown;
    }

    /** Topics that are added later copy the first queue, so that a job fits, and is as safe, in whichever queue it is. */
    private TopicLayout likeTheFirstQueue(int partitions, int queues) {
        return new TopicLayout(
                partitions,
                queues,
                requireNonNullElse(layout.replicationFactor(), firstQueueReplicas()),
                Math.min(firstQueueRecordBytes(), layout.maxRecordBytes()));
    }

    private short firstQueueReplicas() {
        return (short)
                (int) requireNonNull(configs.replicas(List.of(topics.jobs())).get(topics.jobs()));
    }

    private int firstQueueRecordBytes() {
        return configs.topicInfo(List.of(topics.jobs())).get(0).maxRecordBytes();
    }

    private static void refuseToShrink(String setting, int wanted, int found) {
        if (wanted < found) {
            throw new InvalidSettingException(setting, "is " + found + " already, and can only grow");
        }
    }

    /**
     * Asks only for the wanted topics, so existing ones need no right to create.
     *
     * @param isNeeded whether a topic that we have no right to create is an error
     */
    private void create(TopicLayout wantedLayout, Predicate<String> isWanted, Predicate<String> isNeeded) {
        if (wantedLayout.newTopics(topics, null).stream().map(NewTopic::name).noneMatch(isWanted)) {
            return;
        }
        ClusterDefaults defaults = ClusterDefaults.read(admin, topics);
        TopicLayout decided = wantedLayout.replicationFactor() == null
                ? wantedLayout.withReplicationFactor(defaults.replicationFactor())
                : wantedLayout;
        List<NewTopic> wanted = decided.newTopics(topics, defaults.retention()).stream()
                .filter(topic -> isWanted.test(topic.name()))
                .toList();
        List<String> created = new ArrayList<>();
        Map<NewTopic, KafkaException> refused = tryToCreate(wanted, isNeeded, created);
        if (!refused.isEmpty()) {
            TopicConfigNegotiator allowed = new TopicConfigNegotiator(admin, topics);
            tryToCreate(refused.keySet().stream().map(allowed::nearestTo).toList(), isNeeded, created)
                    .forEach((topic, rule) -> {
                        throw KafkaFailures.policyViolation(cannotCreate(topic), rule);
                    });
            allowed.warn();
        }
        awaitLeaders(await(now -> created.stream().allMatch(now::has)), created);
        if (defaults.retention() == null && created.contains(topics.results())) {
            takeOverRetentionOfResults();
        }
    }

    /** If this is refused, Kafka goes on deleting the results, and workers warn of that. */
    private void takeOverRetentionOfResults() {
        try {
            Duration inherited = configs.resultRetention();
            if (inherited != null) {
                configs.setResultRetention(inherited);
            }
        } catch (AuthorizationException | PolicyViolationException e) {
            LOG.debug("can't change the results' retention", e);
        }
    }

    /** Returns the topics whose settings the cluster rejects. */
    private Map<NewTopic, KafkaException> tryToCreate(
            List<NewTopic> wanted, Predicate<String> isNeeded, List<String> created) {
        Map<NewTopic, KafkaException> refused = new LinkedHashMap<>();
        List<String> denied = new ArrayList<>();
        var answers = admin.createTopics(wanted).values();
        for (NewTopic topic : wanted) {
            try {
                KafkaFailures.await(requireNonNull(answers.get(topic.name())), CREATE_TIMEOUT);
                created.add(topic.name());
            } catch (TopicExistsException raced) {
                created.add(topic.name());
            } catch (KafkaException e) {
                if (KafkaFailures.isPolicyViolation(e)) {
                    refused.put(topic, e);
                } else if (!(e instanceof TopicAuthorizationException)) {
                    throw e;
                } else if (isNeeded.test(topic.name())) {
                    denied.add(cannotCreate(topic));
                }
            }
        }
        if (!denied.isEmpty()) {
            throw new TopicAuthorizationException(String.join("; ", denied)
                    + ". Grant the right to create topics, or create them yourself and grant Read and Write on them");
        }
        return refused;
    }

    /** Names the topic and its settings, so that an operator can create it by hand. */
    static String cannotCreate(NewTopic topic) {
        return "it won't create " + topic.name() + " (partitions=" + topic.numPartitions()
                + new TreeMap<>(topic.configs())
                        .entrySet().stream().map(setting -> ", " + setting).collect(Collectors.joining())
                + ")";
    }

    /** Brokers learn of a change a moment after the controller does. */
    private Deployment await(Predicate<Deployment> isDone) {
        Deployment now = read();
        for (int attempt = 0; attempt < 200 && !isDone.test(now); attempt++) {
            LockSupport.parkNanos(RETRY_NANOS);
            now = read();
        }
        return now;
    }

    /**
     * A broker lists a new partition before it takes records for it. If it refuses a producer's first records and takes the
     * next, it never accepts the first ones again (KAFKA-15591). Only a leader that is ready answers a request for offsets.
     */
    private void awaitLeaders(Deployment now, Collection<String> names) {
        Map<TopicPartition, OffsetSpec> request = names.stream()
                .filter(now::has)
                .flatMap(name -> IntStream.range(0, now.partitions(name))
                        .mapToObj(partition -> new TopicPartition(name, partition)))
                .collect(Collectors.toMap(partition -> partition, partition -> OffsetSpec.earliest()));
        ClusterConnection.retrying(
                () -> KafkaFailures.await(admin.listOffsets(request).all(), CREATE_TIMEOUT));
    }

    private Deployment read() {
        return DeploymentReader.read(admin, topics, ClusterConnection.TIMEOUT);
    }
}

package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.kafka.client.EvenAssignor;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.InvalidSettingException;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/** Creates and grows topics. */
final class TopicSetup {

    private static final Duration CREATE_TIMEOUT = ClusterConnection.TIMEOUT.multipliedBy(3);
    private static final long RETRY_NANOS = 50_000_000;

    private final Admin admin;
    private final TopicNames topics;
    private final TopicLayout layout;
    private final TopicConfigs configs;

    TopicSetup(Admin admin, KafkaSettings settings, TopicConfigs configs) {
        this.admin = admin;
        this.configs = configs;
        topics = settings.topics();
        layout = settings.layout();
    }

    /**
     * Asks to create only what is missing, so existing topics need no right to create. Only a deployment with none of
     * the essential topics gets the others too, since any other may have workers of the first release.
     */
    Deployment createMissing(Deployment found) {
        List<String> missing = found.missing();
        boolean isNew = missing.equals(topics.essential());
        create(layout, name -> missing.contains(name) || isNew && !found.has(name), missing::contains);
        return missing.isEmpty() ? found : read();
    }

    Deployment grow(@Nullable Integer queues, @Nullable Integer partitions) {
        Deployment found = read();
        TopicLayout wanted = likeTheFirstQueue(
                requireNonNullElse(partitions, found.partitions(topics.jobs())),
                requireNonNullElse(
                        queues, Math.max(found.queuesWithGaps(), found.isScheduling() ? 1 : layout.queues())));
        refuseToShrink("queues", wanted.queues(), found.queuesWithGaps());
        refuseToShrink("partitions", wanted.partitions(), found.partitions(topics.jobs()));
        if (!found.isScheduling()) {
            List.of(topics.fastGroup(), topics.slowGroup()).forEach(this::refuseBesideFirstRelease);
        }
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
        // The switch comes last, so that a setup that breaks off can be run again with the same effect.
        create(wanted, name -> !found.has(name) && !name.equals(topics.announcements()), name -> true);
        create(wanted, name -> !found.has(name) && name.equals(topics.announcements()), name -> true);
        return await(now -> growth.keySet().stream().allMatch(name -> now.partitions(name) >= wanted.partitions()));
    }

    /** A job must fit, and be as safe, in whichever queue its batch joins. */
    private TopicLayout likeTheFirstQueue(int partitions, int queues) {
        int replicas = requireNonNull(configs.describe(List.of(topics.jobs())).get(topics.jobs()))
                .partitions()
                .get(0)
                .replicas()
                .size();
        int recordBytes = configs.topicInfo(List.of(topics.jobs())).get(0).maxRecordBytes();
        return new TopicLayout(
                partitions,
                queues,
                requireNonNullElse(layout.replicationFactor(), (short) replicas),
                Math.min(recordBytes, layout.maxRecordBytes()));
    }

    private static void refuseToShrink(String setting, int wanted, int found) {
        if (wanted < found) {
            throw new InvalidSettingException(setting, "is " + found + " already, and can only grow");
        }
    }

    /** A group uses our assignor as soon as all its members have it, and tells which it uses only while it is stable. */
    private void refuseBesideFirstRelease(String group) {
        long deadline = System.nanoTime() + CREATE_TIMEOUT.toNanos();
        Optional<ConsumerGroupDescription> found = describeGroup(group);
        while (found.filter(it -> !it.members().isEmpty() && it.groupState() != GroupState.STABLE)
                        .isPresent()
                && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(RETRY_NANOS);
            found = describeGroup(group);
        }
        if (found.filter(
                        it -> !it.members().isEmpty() && !it.partitionAssignor().equals(EvenAssignor.NAME))
                .isPresent()) {
            throw new InvalidSettingException(
                    "group " + group + " has a worker of the first release, which would solve some jobs"
                            + " twice under the new scheduling; replace it, and run setup again");
        }
    }

    Optional<ConsumerGroupDescription> describeGroup(String group) {
        try {
            return Optional.ofNullable(KafkaFailures.await(
                            admin.describeConsumerGroups(List.of(group)).all(), ClusterConnection.TIMEOUT)
                    .get(group));
        } catch (GroupIdNotFoundException neverJoined) {
            return Optional.empty();
        }
    }

    private void create(TopicLayout wantedLayout, Predicate<String> isWanted, Predicate<String> isNeeded) {
        if (wantedLayout.newTopics(topics, false).stream().map(NewTopic::name).noneMatch(isWanted)) {
            return;
        }
        boolean singleReplica = wantedLayout.replicationFactor() == null
                ? configs.brokers().size() == 1
                : wantedLayout.replicationFactor() == 1;
        List<NewTopic> wanted = wantedLayout.newTopics(topics, singleReplica).stream()
                .filter(topic -> isWanted.test(topic.name()))
                .toList();
        List<String> created = new ArrayList<>();
        Map<NewTopic, KafkaException> refused = tryToCreate(wanted, isNeeded, created);
        if (!refused.isEmpty()) {
            TopicConfigNegotiator allowed = new TopicConfigNegotiator(admin, topics);
            tryToCreate(refused.keySet().stream().map(allowed::nearestTo).toList(), isNeeded, created)
                    .forEach((topic, rule) -> {
                        throw KafkaFailures.policyViolation("it won't create " + topic.name(), rule);
                    });
            allowed.warn();
        }
        await(now -> created.stream().allMatch(now::has));
    }

    /** Returns those that break a rule of the cluster. */
    private Map<NewTopic, KafkaException> tryToCreate(
            List<NewTopic> wanted, Predicate<String> isNeeded, List<String> created) {
        Map<NewTopic, KafkaException> refused = new LinkedHashMap<>();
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
                } else if (!(e instanceof TopicAuthorizationException) || isNeeded.test(topic.name())) {
                    throw e;
                }
            }
        }
        return refused;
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

    private Deployment read() {
        return DeploymentReader.read(admin, topics, ClusterConnection.TIMEOUT);
    }
}

package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.kafka.topic.TopicReplacedException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks Kafka which of our topics exist. */
final class DeploymentReader {
    private DeploymentReader() {}

    static Deployment read(Admin admin, TopicNames topics, Duration timeout) {
        Set<String> names = new LinkedHashSet<>();
        for (int queue = 0; queue <= TopicNames.EXPRESS; queue++) {
            names.addAll(List.of(topics.jobs(queue), topics.slowJobs(queue)));
        }
        names.addAll(topics.core());
        names.addAll(topics.ofWorkers());
        var answers = admin.describeTopics(names, new DescribeTopicsOptions().timeoutMs((int) timeout.toMillis()))
                .topicNameValues();
        Map<String, Deployment.Topic> existing = new LinkedHashMap<>();
        Set<String> unauthorized = new HashSet<>();
        for (String name : names) {
            try {
                TopicDescription found = KafkaFailures.await(requireNonNull(answers.get(name)), timeout);
                existing.put(
                        name,
                        new Deployment.Topic(
                                found.topicId().toString(), found.partitions().size()));
            } catch (UnknownTopicOrPartitionException absent) {
                continue;
            } catch (TopicAuthorizationException denied) {
                // Rights that name only the core topics are enough for most commands.
                if (topics.core().contains(name)) {
                    throw denied;
                }
                unauthorized.add(name);
            }
        }
        return new Deployment(topics, existing, unauthorized);
    }

    static Runnable startTopicIdCheck(Admin admin, Deployment known, Collection<String> names) {
        var answers = admin.describeTopics(names).topicNameValues();
        return () -> answers.forEach((name, answer) -> {
            try {
                Uuid id = KafkaFailures.await(answer, ClusterConnection.TIMEOUT).topicId();
                if (!Deployment.mayBeSameTopic(id.toString(), known.id(name))) {
                    throw new TopicReplacedException(name);
                }
            } catch (UnknownTopicOrPartitionException deleted) {
                throw new TopicReplacedException(name);
            }
        });
    }
}

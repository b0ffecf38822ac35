package io.puzzleq.kafka.cluster;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What new topics get where the user has asked for nothing.
 *
 * @param replicationFactor three, or as many as there are brokers, and at least the brokers' own default. It is null to leave
 *     the choice to them
 * @param retention the brokers' own, which results get, or null if they won't say
 */
record ClusterDefaults(
        @Nullable Short replicationFactor, @Nullable Duration retention) {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterDefaults.class);
    private static final int SAFE_REPLICAS = 3;

    /** Asks by a dry run of creating a topic that doesn't exist, because many users may not describe a broker. */
    static ClusterDefaults read(Admin admin, TopicNames topics) {
        String missingTopic = topics.prefix() + ".dry-run";
        KafkaFuture<Collection<Node>> brokers = admin.describeCluster().nodes();
        CreateTopicsResult dryRun = admin.createTopics(
                List.of(new NewTopic(missingTopic, Optional.of(1), Optional.empty())),
                new CreateTopicsOptions().validateOnly(true));
        int replicas = 0;
        Duration retention = null;
        try {
            replicas = Math.min(
                    SAFE_REPLICAS,
                    KafkaFailures.await(brokers, ClusterConnection.TIMEOUT).size());
            replicas = Math.max(
                    replicas, KafkaFailures.await(dryRun.replicationFactor(missingTopic), ClusterConnection.TIMEOUT));
            ConfigEntry time = KafkaFailures.await(dryRun.config(missingTopic), ClusterConnection.TIMEOUT)
                    .get(Retention.TIME_SETTING);
            if (time != null && time.value() != null) {
                retention = Duration.ofMillis(Long.parseLong(time.value()));
            }
        } catch (InvalidReplicationFactorException e) {
            // The brokers' default is more than are up, so the others may still be starting.
            replicas = 0;
        } catch (KafkaException e) {
            LOG.debug("Kafka won't say its defaults", e);
        }
        return new ClusterDefaults(replicas == 0 ? null : (short) replicas, retention);
    }
}

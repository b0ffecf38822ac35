package io.puzzleq.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what existing topics are like. */
final class TopicConfigs {
    private static final Logger LOG = LoggerFactory.getLogger(TopicConfigs.class);

    private static final Duration KAFKA_DEFAULT_OFFSET_RETENTION = Duration.ofDays(7);

    private final Admin admin;
    private final KafkaSettings settings;

    TopicConfigs(Admin admin, KafkaSettings settings) {
        this.admin = admin;
        this.settings = settings;
    }

    Map<String, TopicDescription> describe(List<String> topics) {
        return Cluster.retrying(
                () -> Failures.await(admin.describeTopics(topics).allTopicNames(), Cluster.PATIENCE));
    }

    List<TopicFacts> facts(List<String> topics) {
        Map<String, TopicDescription> descriptions = describe(topics);
        Map<String, Config> configs = configs(ConfigResource.Type.TOPIC, topics);
        return topics.stream()
                .map(topic -> {
                    int most = TopicLayout.RECORD_LIMIT + (Topics.isSlow(topic) ? TopicLayout.FORWARDING_ROOM : 0);
                    long limit = number(configs.get(topic), "max.message.bytes")
                            .orElse(settings.layout().maxRecordBytes());
                    int partitions =
                            requireNonNull(descriptions.get(topic)).partitions().size();
                    return new TopicFacts(topic, partitions, (int) Math.min(most, limit));
                })
                .toList();
    }

    void warnIfJobsOutlastOffsets(List<String> jobTopics) {
        String broker = Failures.await(admin.describeCluster().nodes(), Cluster.PATIENCE)
                .iterator()
                .next()
                .idString();
        Config brokerConfig =
                configs(ConfigResource.Type.BROKER, List.of(broker)).get(broker);
        Duration offsets = Duration.ofMinutes(
                number(brokerConfig, "offsets.retention.minutes").orElse(KAFKA_DEFAULT_OFFSET_RETENTION.toMinutes()));
        Map<String, Config> configs = configs(ConfigResource.Type.TOPIC, jobTopics);
        for (String topic : jobTopics) {
            long retention = number(configs.get(topic), "retention.ms").orElse(0);
            long segment = number(configs.get(topic), "segment.ms").orElse(0);
            if (retention < 0 || retention > offsets.toMillis() - segment) {
                LOG.warn(
                        "{} can keep jobs for longer than the {} hours that Kafka keeps an idle group's offsets. If no worker runs"
                                + " for that long, old jobs are solved twice. Lower its retention.ms and segment.ms",
                        topic,
                        offsets.toHours());
            }
        }
    }

    /** Leaves out those that we have no right to read. */
    private Map<String, Config> configs(ConfigResource.Type type, List<String> names) {
        List<ConfigResource> resources =
                names.stream().map(name -> new ConfigResource(type, name)).toList();
        return Cluster.retrying(() -> {
            Map<String, Config> configs = new HashMap<>();
            admin.describeConfigs(resources).values().forEach((resource, answer) -> {
                try {
                    configs.put(resource.name(), Failures.await(answer, Cluster.PATIENCE));
                } catch (AuthorizationException denied) {
                    LOG.debug("no right to read the settings of {}", resource.name());
                }
            });
            return configs;
        });
    }

    private static OptionalLong number(@Nullable Config config, String key) {
        ConfigEntry entry = config == null ? null : config.get(key);
        return entry == null || entry.value() == null
                ? OptionalLong.empty()
                : OptionalLong.of(Long.parseLong(entry.value()));
    }
}

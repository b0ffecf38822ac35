package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and changes the settings of existing topics. */
public final class TopicConfigs {
    private static final Logger LOG = LoggerFactory.getLogger(TopicConfigs.class);

    private static final Duration KAFKA_DEFAULT_OFFSET_RETENTION = Duration.ofDays(7);

    private static final String COMPRESSION = "compression.type";
    private static final String DECOMPRESSED_LIMIT = "max.decompressed.message.bytes";

    private final Admin admin;
    private final KafkaSettings settings;

    TopicConfigs(Admin admin, KafkaSettings settings) {
        this.admin = admin;
        this.settings = settings;
    }

    Map<String, TopicDescription> describe(List<String> topics) {
        return ClusterConnection.retrying(
                () -> KafkaFailures.await(admin.describeTopics(topics).allTopicNames(), ClusterConnection.TIMEOUT));
    }

    List<TopicInfo> topicInfo(List<String> topics) {
        Map<String, TopicDescription> descriptions = describe(topics);
        Map<String, Config> configs = configs(ConfigResource.Type.TOPIC, topics);
        return topics.stream()
                .map(topic -> {
                    int most = TopicLayout.RECORD_LIMIT + (TopicNames.isSlow(topic) ? TopicLayout.FORWARDING_ROOM : 0);
                    long limit = number(configs.get(topic), "max.message.bytes")
                            .orElse(settings.layout().maxRecordBytes());
                    int partitions =
                            requireNonNull(descriptions.get(topic)).partitions().size();
                    return new TopicInfo(topic, partitions, (int) Math.min(most, limit));
                })
                .toList();
    }

    /** Returns a negative time for unlimited retention, and null if Kafka won't say. */
    public @Nullable Duration retention(String topic) {
        OptionalLong millis =
                number(configs(ConfigResource.Type.TOPIC, List.of(topic)).get(topic), "retention.ms");
        return millis.isPresent() ? Duration.ofMillis(millis.getAsLong()) : null;
    }

    /** @param retention negative for ever */
    public void setRetention(String topic, Duration retention) {
        set(Map.of(topic, Map.of("retention.ms", Long.toString(Math.max(-1, retention.toMillis())))), "retention");
    }

    /**
     * Makes the topics store records as their producers compress them. Only topics that need it are changed, because some
     * services refuse any {@code compression.type}.
     */
    public void allowCompression(List<String> topics) {
        Map<String, Map<String, String>> changes = new HashMap<>();
        Map<String, Config> configs = configs(ConfigResource.Type.TOPIC, topics);
        for (String topic : topics) {
            Config config = configs.get(topic);
            if (config == null || isOtherThan("producer", config.get(COMPRESSION))) {
                Map<String, String> change = new HashMap<>(Map.of(COMPRESSION, "producer"));
                // The usual limit counts compressed bytes. Brokers that know this one keep refusing what no worker can
                // unpack.
                if (number(config, DECOMPRESSED_LIMIT).isPresent()) {
                    number(config, "max.message.bytes")
                            .ifPresent(limit -> change.put(DECOMPRESSED_LIMIT, Long.toString(limit)));
                }
                changes.put(topic, change);
            }
        }
        set(changes, "compression");
    }

    /** Makes the topics store new records uncompressed, as they do at first, if the service allows that. */
    public void forbidCompression(List<String> topics) {
        try {
            set(
                    topics.stream()
                            .collect(Collectors.toMap(topic -> topic, topic -> Map.of(COMPRESSION, "uncompressed"))),
                    "compression");
        } catch (KafkaException e) {
            if (!KafkaFailures.isPolicyViolation(e)) {
                throw e;
            }
            LOG.warn("Kafka refuses compression.type, so records stay as other producers compress them");
        }
    }

    private static boolean isOtherThan(String value, @Nullable ConfigEntry entry) {
        return entry != null && !value.equals(entry.value());
    }

    /** @param subject names the settings in a message */
    private void set(Map<String, Map<String, String>> settingsByTopic, String subject) {
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        settingsByTopic.forEach((topic, values) -> changes.put(
                new ConfigResource(ConfigResource.Type.TOPIC, topic),
                values.entrySet().stream()
                        .map(value -> new AlterConfigOp(
                                new ConfigEntry(value.getKey(), value.getValue()), AlterConfigOp.OpType.SET))
                        .toList()));
        try {
            KafkaFailures.await(admin.incrementalAlterConfigs(changes).all(), ClusterConnection.TIMEOUT);
        } catch (KafkaException e) {
            throw KafkaFailures.isPolicyViolation(e)
                    ? KafkaFailures.policyViolation(
                            "it won't change the " + subject + " of "
                                    + String.join(", ", new TreeSet<>(settingsByTopic.keySet())),
                            e)
                    : e;
        }
    }

    /**
     * Compaction removes transaction markers after {@code delete.retention.ms}, and a replica that was away for longer
     * misses them.
     */
    public List<String> compactedTopicsWithShortMarkerRetention() {
        List<String> compacted =
                List.of(settings.topics().batches(), settings.topics().tallies());
        Map<String, TopicDescription> descriptions = describe(compacted);
        Map<String, Config> configs = configs(ConfigResource.Type.TOPIC, compacted);
        long day = Duration.ofDays(1).toMillis();
        return compacted.stream()
                .filter(topic -> requireNonNull(descriptions.get(topic))
                                .partitions()
                                .get(0)
                                .replicas()
                                .size()
                        > 1)
                .filter(topic ->
                        number(configs.get(topic), "delete.retention.ms").orElse(day) < day)
                .toList();
    }

    Collection<Node> brokers() {
        try {
            return KafkaFailures.await(admin.describeCluster().nodes(), ClusterConnection.TIMEOUT);
        } catch (KafkaException e) {
            LOG.debug("Kafka won't list its brokers", e);
            return List.of();
        }
    }

    /**
     * Falls back to Kafka's default, because managed services refuse to describe a broker, some of them by not
     * answering.
     */
    private Duration offsetRetention() {
        List<String> one = brokers().stream().limit(1).map(Node::idString).toList();
        try {
            Config config = configs(ConfigResource.Type.BROKER, one).values().stream()
                    .findAny()
                    .orElse(null);
            return Duration.ofMinutes(
                    number(config, "offsets.retention.minutes").orElse(KAFKA_DEFAULT_OFFSET_RETENTION.toMinutes()));
        } catch (KafkaException e) {
            LOG.debug("a broker won't describe itself", e);
            return KAFKA_DEFAULT_OFFSET_RETENTION;
        }
    }

    public void warnIfJobsOutlastOffsets(List<String> jobTopics) {
        Duration offsets = offsetRetention();
        Map<String, Config> configs = configs(ConfigResource.Type.TOPIC, jobTopics);
        List<String> tooLong = new ArrayList<>();
        for (String topic : jobTopics) {
            long retention = number(configs.get(topic), "retention.ms").orElse(0);
            long segment = number(configs.get(topic), "segment.ms").orElse(0);
            if (retention < 0 || retention > offsets.toMillis() - segment) {
                tooLong.add(topic);
            }
        }
        if (!tooLong.isEmpty()) {
            LOG.warn(
                    "{} can keep jobs for longer than the {} hours that Kafka keeps an idle group's offsets. If no worker runs"
                            + " for that long, old jobs are solved twice. Lower retention.ms and segment.ms",
                    String.join(", ", tooLong),
                    offsets.toHours());
        }
    }

    /** Leaves out those that we have no right to read. */
    private Map<String, Config> configs(ConfigResource.Type type, List<String> names) {
        List<ConfigResource> resources =
                names.stream().map(name -> new ConfigResource(type, name)).toList();
        return ClusterConnection.retrying(() -> {
            Map<String, Config> configs = new HashMap<>();
            admin.describeConfigs(resources).values().forEach((resource, answer) -> {
                try {
                    configs.put(resource.name(), KafkaFailures.await(answer, ClusterConnection.TIMEOUT));
                } catch (KafkaException e) {
                    if (!(e instanceof AuthorizationException) && !KafkaFailures.isPolicyViolation(e)) {
                        throw e;
                    }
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

package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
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
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and changes the settings of existing topics. */
public final class TopicConfigs {
    private static final Logger LOG = LoggerFactory.getLogger(TopicConfigs.class);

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
        Map<String, Config> configs = configs(topics);
        return topics.stream()
                .map(topic -> info(requireNonNull(descriptions.get(topic)), configs.get(topic)))
                .toList();
    }

    private TopicInfo info(TopicDescription topic, @Nullable Config config) {
        int most = TopicLayout.RECORD_LIMIT + (TopicNames.isSlow(topic.name()) ? TopicLayout.FORWARDING_ROOM : 0);
        long limit =
                number(config, "max.message.bytes").orElse(settings.layout().maxRecordBytes());
        return new TopicInfo(topic.name(), topic.partitions().size(), (int) Math.min(most, limit));
    }

    /** Returns null at once if the topic doesn't exist, if we may not see it, or if one of its partitions can't be written now. */
    public @Nullable TopicInfo findWritable(String name) {
        try {
            TopicDescription topic = requireNonNull(
                    KafkaFailures.await(admin.describeTopics(List.of(name)).allTopicNames(), ClusterConnection.TIMEOUT)
                            .get(name));
            Config config = configsOnce(List.of(name)).get(name);
            long minInSync = number(config, "min.insync.replicas").orElse(1);
            return topic.partitions().stream()
                            .allMatch(partition -> partition.leader() != null
                                    && partition.isr().size()
                                            >= Math.min(
                                                    minInSync,
                                                    partition.replicas().size()))
                    ? info(topic, config)
                    : null;
        } catch (UnknownTopicOrPartitionException | TopicAuthorizationException | InvalidTopicException e) {
            return null;
        }
    }

    /** For each topic, the fewest replicas that any of its partitions has. */
    public Map<String, Integer> replicas(List<String> topics) {
        Map<String, Integer> replicas = new HashMap<>();
        describe(topics)
                .forEach((topic, description) -> description
                        .partitions()
                        .forEach(partition ->
                                replicas.merge(topic, partition.replicas().size(), Math::min)));
        return replicas;
    }

    /** Leaves out the topics whose {@code retention.ms} Kafka won't say. */
    Map<String, Long> retentionMillis(List<String> topics) {
        Map<String, Long> millis = new HashMap<>();
        configs(topics)
                .forEach((topic, config) ->
                        number(config, Retention.TIME_SETTING).ifPresent(time -> millis.put(topic, time)));
        return millis;
    }

    /** How long results and dead letters are kept. It is negative for ever, and null if Kafka won't say. */
    public @Nullable Duration resultRetention() {
        String topic = settings.topics().results();
        Long millis = retentionMillis(List.of(topic)).get(topic);
        return millis == null ? null : Retention.ofResults(millis);
    }

    /**
     * Where a service refuses to keep records without limit, Kafka itself gets the time.
     *
     * @param time negative for ever
     */
    public void setResultRetention(Duration time) {
        TopicNames topics = settings.topics();
        try {
            set(
                    Map.of(
                            topics.results(),
                            Retention.settingsOfResults(time),
                            topics.deadLetters(),
                            Retention.UNLIMITED),
                    "retention");
        } catch (PolicyViolationException e) {
            Map<String, String> limited = Map.of(Retention.TIME_SETTING, Long.toString(Math.max(-1, time.toMillis())));
            set(Map.of(topics.results(), limited, topics.deadLetters(), limited), "retention");
        }
    }

    void removeRetention(List<String> topics) {
        set(topics.stream().collect(Collectors.toMap(topic -> topic, topic -> Retention.UNLIMITED)), "retention");
    }

    /**
     * Makes the topics store records as their producers compress them. Only topics that need it are changed, because some
     * services refuse any {@code compression.type}.
     */
    public void allowCompression(List<String> topics) {
        Map<String, Map<String, String>> changes = new HashMap<>();
        Map<String, Config> configs = configs(topics);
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
        List<String> compacted = List.of(
                settings.topics().batches(),
                settings.topics().tallies(),
                settings.topics().positions());
        Map<String, Integer> replicas = replicas(compacted);
        Map<String, Config> configs = configs(compacted);
        long day = Duration.ofDays(1).toMillis();
        return compacted.stream()
                .filter(topic -> requireNonNull(replicas.get(topic)) > 1)
                .filter(topic ->
                        number(configs.get(topic), "delete.retention.ms").orElse(day) < day)
                .toList();
    }

    /** Leaves out those that we have no right to read. */
    private Map<String, Config> configs(List<String> names) {
        return ClusterConnection.retrying(() -> configsOnce(names));
    }

    private Map<String, Config> configsOnce(List<String> names) {
        List<ConfigResource> resources = names.stream()
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList();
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
    }

    private static OptionalLong number(@Nullable Config config, String key) {
        ConfigEntry entry = config == null ? null : config.get(key);
        return entry == null || entry.value() == null
                ? OptionalLong.empty()
                : OptionalLong.of(Long.parseLong(entry.value()));
    }
}

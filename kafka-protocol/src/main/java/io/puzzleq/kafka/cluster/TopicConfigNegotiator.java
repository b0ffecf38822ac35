package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * When a cluster rejects our topic settings, this finds the nearest ones that it allows by dry runs, and warns of what
 * each change costs.
 */
final class TopicConfigNegotiator {
    private static final Logger LOG = LoggerFactory.getLogger(TopicConfigNegotiator.class);
    private static final String RECORD_BYTES = "max.message.bytes";
    private static final String CLEANUP = "cleanup.policy";

    /** The limits of managed services, with those nearest to our own settings first. */
    private static final Map<String, List<Long>> FALLBACKS = Map.of(
            RECORD_BYTES,
            LongStream.of(32, 20, 16, 10, 8, 4, 2, 1)
                    .map(mebibytes -> mebibytes << 20)
                    .boxed()
                    .toList(),
            "segment.bytes",
            List.of(50L << 20, 100L << 20),
            "segment.ms",
            List.of(3_600_000L, 14_400_000L, 86_400_000L),
            Retention.TIME_SETTING,
            LongStream.of(365, 90, 30, 14, 7, 3, 1)
                    .map(days -> days * 86_400_000)
                    .boxed()
                    .toList());

    private static final String SLOW_STATUS =
            "status and workers read more and start slower, since these topics are compacted later";

    private static final long MAX_ANNOUNCEMENT_MILLIS = 3 * 86_400_000L;

    private final Admin admin;
    private final TopicNames topics;

    /** Most topics want the same settings as another, so each search is done once. */
    private final Map<Map<String, String>, Map<String, String>> allowedByWanted = new HashMap<>();

    private final Map<String, List<String>> topicsByWarning = new LinkedHashMap<>();

    TopicConfigNegotiator(Admin admin, TopicNames topics) {
        this.admin = admin;
        this.topics = topics;
    }

    /** Throws if the cluster allows no such topic at all. */
    NewTopic nearestTo(NewTopic wanted) {
        Map<String, String> allowed = allowedByWanted.computeIfAbsent(wanted.configs(), configs -> search(wanted));
        new TreeMap<>(wanted.configs()).forEach((key, value) -> {
            String got = allowed.get(key);
            if (!value.equals(got)) {
                String change = key + (got == null ? " is the cluster's default" : " is " + got)
                        + ", as Kafka refuses ours: " + consequence(wanted.name(), key);
                topicsByWarning
                        .computeIfAbsent(change, text -> new ArrayList<>())
                        .add(wanted.name());
            }
        });
        return with(wanted, allowed);
    }

    private Map<String, String> search(NewTopic wanted) {
        Map<String, String> allowed = smallestAllowedConfig(wanted);
        for (String key : new TreeSet<>(wanted.configs().keySet())) {
            String before = allowed.get(key);
            for (String value :
                    Objects.equals(before, wanted.configs().get(key)) ? List.<String>of() : choices(wanted, key)) {
                allowed.put(key, value);
                if (dryRunError(wanted, allowed) == null) {
                    break;
                }
                allowed.compute(key, (name, refused) -> before);
            }
        }
        return allowed;
    }

    /**
     * Compaction is the only setting that we can't do without. A cluster's policy may also require one of the others.
     */
    private Map<String, String> smallestAllowedConfig(NewTopic wanted) {
        Map<String, String> needed =
                wanted.configs().getOrDefault(CLEANUP, "").contains("compact") ? Map.of(CLEANUP, "compact") : Map.of();
        KafkaException dryRunError = dryRunError(wanted, needed);
        if (dryRunError == null) {
            return new HashMap<>(needed);
        }
        for (Map.Entry<String, String> setting : new TreeMap<>(wanted.configs()).entrySet()) {
            Map<String, String> more = new HashMap<>(needed);
            more.put(setting.getKey(), setting.getValue());
            if (dryRunError(wanted, more) == null) {
                return more;
            }
        }
        throw KafkaFailures.policyViolation(
                TopicSetup.cannotCreate(wanted)
                        + (needed.isEmpty() ? ", even with no settings" : ", even just as a compacted topic")
                        + "; see --partitions and --replication-factor, or create it yourself",
                dryRunError);
    }

    private List<String> choices(NewTopic wanted, String key) {
        String value = requireNonNull(wanted.configs().get(key));
        // A job that fits the job topic must still fit the slow topic with the headers that it gains.
        long room = key.equals(RECORD_BYTES) && !TopicNames.isSlow(wanted.name()) ? TopicLayout.FORWARDING_ROOM : 0;
        return Stream.concat(
                        Stream.of(value),
                        FALLBACKS.getOrDefault(key, List.of()).stream()
                                .filter(fallback -> switch (key) {
                                    case RECORD_BYTES -> fallback < Long.parseLong(value);
                                    case Retention.TIME_SETTING ->
                                        !wanted.name().equals(topics.announcements())
                                                || fallback <= MAX_ANNOUNCEMENT_MILLIS;
                                    default -> fallback > Long.parseLong(value);
                                })
                                .map(fallback -> Long.toString(fallback - room)))
                .toList();
    }

    private @Nullable KafkaException dryRunError(NewTopic topic, Map<String, String> configs) {
        try {
            KafkaFailures.await(
                    admin.createTopics(List.of(with(topic, configs)), new CreateTopicsOptions().validateOnly(true))
                            .all(),
                    ClusterConnection.TIMEOUT);
            return null;
        } catch (TopicExistsException raced) {
            return null;
        } catch (KafkaException e) {
            if (!KafkaFailures.isPolicyViolation(e)) {
                throw e;
            }
            return e;
        }
    }

    private static NewTopic with(NewTopic topic, Map<String, String> configs) {
        Optional<Short> replicas = Optional.of(topic.replicationFactor()).filter(count -> count > 0);
        return new NewTopic(topic.name(), Optional.of(topic.numPartitions()), replicas).configs(Map.copyOf(configs));
    }

    private String consequence(String topic, String key) {
        boolean isCompacted = List.of(topics.batches(), topics.tallies(), topics.positions(), topics.events())
                .contains(topic);
        boolean holdsResults = topic.equals(topics.results()) || topic.equals(topics.deadLetters());
        if (key.equals("compression.type")) {
            return "records stay as their producers compress them";
        } else if (key.equals(RECORD_BYTES)) {
            return "a job or a result past that size is too-large";
        } else if (key.equals("min.insync.replicas")) {
            return "if that is 1, losing a broker can lose results";
        } else if (isCompacted) {
            return SLOW_STATUS;
        } else if (topic.equals(topics.announcements()) || topic.equals(topics.checkpoints())) {
            return "the workers' own records take more disk";
        }
        return switch (key) {
            case "message.timestamp.type" -> "a job's age counts from the timestamp that its producer gives it";
            case CLEANUP -> "that must be delete, or jobs with the same key are lost";
            case "segment.ms" -> "answered jobs free their disk later";
            default -> holdsResults ? RetentionSetup.COST_FOR_RESULTS : RetentionSetup.COST_FOR_JOBS;
        };
    }

    void warn() {
        topicsByWarning.forEach((change, names) -> LOG.warn("on {}, {}", String.join(", ", names), change));
    }
}

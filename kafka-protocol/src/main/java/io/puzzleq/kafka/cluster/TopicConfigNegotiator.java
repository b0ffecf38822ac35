package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            "retention.ms",
            List.of(259_200_000L, 86_400_000L));

    private static final String SLOW_STATUS =
            "status reads more and starts slower, since these topics are compacted later";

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
                        + ", as Kafka refuses ours: " + consequence(wanted.name(), key, got != null);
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
            for (String value : allowed.containsKey(key) ? List.<String>of() : choices(wanted, key)) {
                allowed.put(key, value);
                if (dryRunError(wanted, allowed) == null) {
                    break;
                }
                allowed.remove(key);
            }
        }
        return allowed;
    }

    /**
     * Compaction is the only setting that we can't do without. A cluster's policy may also require one of the others.
     */
    private Map<String, String> smallestAllowedConfig(NewTopic wanted) {
        Map<String, String> needed =
                "compact".equals(wanted.configs().get(CLEANUP)) ? Map.of(CLEANUP, "compact") : Map.of();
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
                                    case "retention.ms" -> true;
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

    private String consequence(String topic, String key, boolean isFallback) {
        boolean isCompacted = topic.equals(topics.batches()) || topic.equals(topics.tallies());
        return switch (key) {
            case RECORD_BYTES -> "a job or a result past that size is too-large";
            case "compression.type" -> "records stay as their producers compress them";
            case "min.insync.replicas" -> "if that is 1, losing a broker can lose results";
            case "message.timestamp.type" -> "a job that its producer gives an old timestamp may be deleted unsolved";
            case CLEANUP -> "that must be delete, or jobs with the same key are lost";
            default -> {
                if (isCompacted) {
                    yield SLOW_STATUS;
                }
                if (key.equals("retention.ms") && isFallback && !topic.equals(topics.announcements())) {
                    yield "unsolved jobs are deleted after that time and not five days, and their batch expires";
                }
                yield topic.equals(topics.announcements())
                        ? "announcements take more disk"
                        : "jobs that are kept for longer than an idle group's offsets, usually 7 days, are solved again after such a pause";
            }
        };
    }

    void warn() {
        topicsByWarning.forEach((change, names) -> LOG.warn("on {}, {}", String.join(", ", names), change));
    }
}

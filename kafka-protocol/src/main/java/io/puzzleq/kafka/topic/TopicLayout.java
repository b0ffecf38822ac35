package io.puzzleq.kafka.topic;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;

/**
 * The settings that new topics get. Existing topics are used as they are.
 *
 * @param partitions of each job topic and of the result topic. One batch can use at most this many workers
 * @param queues how many batches can share the workers evenly
 * @param replicationFactor null for as many as suit the cluster
 */
public record TopicLayout(
        int partitions, int queues, @Nullable Short replicationFactor, int maxRecordBytes) {
    public static final int RECORD_LIMIT = 48 << 20;
    public static final TopicLayout DEFAULT = new TopicLayout(24, 4, null, RECORD_LIMIT);

    /** A job gains headers when it is forwarded, so a slow topic allows records that are this much larger. */
    public static final int FORWARDING_ROOM = 1024;

    private static final int MIN_RECORD_LIMIT = 16 << 10;

    public TopicLayout {
        if (partitions < 1 || partitions > 10_000) {
            throw new InvalidSettingException("partitions", "is 1 to 10000");
        }
        if (queues < 1 || queues > TopicNames.MAX_QUEUES) {
            throw new InvalidSettingException("queues", "is 1 to " + TopicNames.MAX_QUEUES);
        }
        if (replicationFactor != null && replicationFactor < 1) {
            throw new InvalidSettingException("replicationFactor", "is at least 1");
        }
        if (maxRecordBytes < MIN_RECORD_LIMIT || maxRecordBytes > RECORD_LIMIT) {
            throw new InvalidSettingException("maxRecordBytes", "is " + MIN_RECORD_LIMIT + " to " + RECORD_LIMIT);
        }
    }

    public TopicLayout withReplicationFactor(@Nullable Short replicas) {
        return new TopicLayout(partitions, queues, replicas, maxRecordBytes);
    }

    /** @param resultRetention negative for ever, and null to leave the results to the brokers' own retention */
    public List<NewTopic> newTopics(TopicNames topics, @Nullable Duration resultRetention) {
        // A job's age counts from its arrival, because a client's own timestamp may be years old.
        Map<String, String> jobs = new HashMap<>(Retention.UNLIMITED);
        jobs.put("message.timestamp.type", "LogAppendTime");
        jobs.put("segment.ms", millis(Duration.ofDays(1)));

        // Kafka compacts only closed segments, and status must read whatever is not compacted. So segments are small.
        Map<String, String> compacted = new HashMap<>(Map.of(
                "cleanup.policy",
                "compact",
                "segment.bytes",
                Integer.toString(1 << 20),
                "segment.ms",
                millis(Duration.ofMinutes(10)),
                "min.cleanable.dirty.ratio",
                "0.1"));
        if (replicationFactor != null && replicationFactor == 1) {
            // This setting also removes transaction markers, which a replica that was away would then miss.
            compacted.put("delete.retention.ms", millis(Duration.ofMinutes(10)));
        }
        // A checkpoint is deleted once its job is answered. Retention clears those that a crash left behind.
        Map<String, String> checkpoints = new HashMap<>(compacted);
        checkpoints.put("cleanup.policy", "compact,delete");
        checkpoints.put("retention.ms", millis(Duration.ofDays(30)));
        checkpoints.put("delete.retention.ms", millis(Duration.ofMinutes(10)));

        Map<String, String> announcements = Map.of(
                "message.timestamp.type", "LogAppendTime",
                "retention.ms", millis(Duration.ofMinutes(10)),
                "segment.ms", millis(Duration.ofMinutes(10)));
        List<NewTopic> all = new ArrayList<>();
        for (int number : IntStream.concat(IntStream.range(0, queues), IntStream.of(TopicNames.EXPRESS))
                .toArray()) {
            all.add(topic(topics.jobs(number), partitions, maxRecordBytes, jobs));
            all.add(topic(topics.slowJobs(number), partitions, maxRecordBytes + FORWARDING_ROOM, jobs));
        }
        all.add(topic(
                topics.results(),
                partitions,
                maxRecordBytes,
                resultRetention == null ? Map.of() : Retention.settingsOfResults(resultRetention)));
        all.add(topic(topics.deadLetters(), 1, maxRecordBytes, Retention.UNLIMITED));
        all.add(topic(topics.batches(), 1, 1 << 20, compacted));
        all.add(topic(topics.tallies(), 1, 1 << 20, compacted));
        all.add(topic(topics.events(), 1, 1 << 20, Map.of("cleanup.policy", "compact")));
        all.add(topic(topics.announcements(), 1, 1 << 20, announcements));
        all.add(topic(topics.positions(), 1, 1 << 20, compacted));
        all.add(topic(topics.checkpoints(), 1, 1 << 20, checkpoints));
        return all;
    }

    private NewTopic topic(String name, int count, int recordBytes, Map<String, String> own) {
        Map<String, String> config = new HashMap<>();
        config.put("cleanup.policy", "delete");
        config.put("max.message.bytes", Integer.toString(recordBytes));
        // Until the deployment is told to compress, every consumer can read this topic, whatever its producers do.
        config.put("compression.type", "uncompressed");
        if (replicationFactor != null && replicationFactor > 1) {
            // One broker may be away, and with three replicas a write still reaches two.
            config.put("min.insync.replicas", replicationFactor == 2 ? "1" : "2");
        }
        config.putAll(own);
        return new NewTopic(name, Optional.of(count), Optional.ofNullable(replicationFactor)).configs(config);
    }

    private static String millis(Duration duration) {
        return Long.toString(duration.toMillis());
    }
}

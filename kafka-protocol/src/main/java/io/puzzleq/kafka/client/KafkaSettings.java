package io.puzzleq.kafka.client;

import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.InvalidSettingException;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Creates Kafka clients. The user's properties override our tuning, but not the settings that the guarantee needs. */
public final class KafkaSettings {
    /**
     * The session and transaction timeout. A killed process keeps its partitions, and hides later records, for this
     * long.
     */
    private static final String FAILURE_DETECTION_MS = "10000";

    /** Workers notice added partitions within this time. */
    private static final String NEW_PARTITIONS_MS = "4000";

    private static final int MIN_RECORD_BATCH_BYTES = 16 << 10;
    private static final int MAX_RECORD_BATCH_BYTES = 1 << 20;

    private static final Map<String, String> REQUIRED = Map.of(
            "isolation.level", "read_committed",
            "enable.auto.commit", "false",
            "auto.offset.reset", "earliest",
            "group.protocol", "classic",
            "allow.auto.create.topics", "false",
            "enable.idempotence", "true",
            "acks", "all",
            "transaction.two.phase.commit.enable", "false");

    private static final Set<String> RESERVED = Set.of(
            "transactional.id",
            "group.id",
            "group.instance.id",
            "max.request.size",
            "key.serializer",
            "value.serializer",
            "key.deserializer",
            "value.deserializer");

    private final String bootstrapServers;
    private final Map<String, String> user;
    private final TopicNames topics;
    private final TopicLayout layout;
    private final Set<String> explicitLayout;

    public KafkaSettings(String bootstrapServers, Map<String, String> user, TopicNames topics, TopicLayout layout) {
        this(bootstrapServers, user, topics, layout, Set.of());
    }

    /** @param explicitLayout the names of the layout's settings that the user asked for, as opposed to defaults */
    public KafkaSettings(
            String bootstrapServers,
            Map<String, String> user,
            TopicNames topics,
            TopicLayout layout,
            Set<String> explicitLayout) {
        user.forEach(KafkaSettings::check);
        this.bootstrapServers = bootstrapServers;
        this.user = Map.copyOf(user);
        this.topics = topics;
        this.layout = layout;
        this.explicitLayout = explicitLayout;
    }

    private static void check(String key, String value) {
        String needed = REQUIRED.get(key);
        if (needed != null
                && !needed.equalsIgnoreCase(value.strip())
                && !(key.equals("acks") && value.strip().equals("-1"))) {
            throw new InvalidSettingException(
                    "commandConfig",
                    "can't change " + key + ": exactly one result for each job needs " + key + "=" + needed);
        }
        if (RESERVED.contains(key)) {
            throw new InvalidSettingException(
                    "commandConfig", "can't have " + key + ": puzzleq sets " + key + " itself");
        }
        if (key.equals("buffer.memory")
                && value.strip().matches("\\d{1,9}")
                && Long.parseLong(value.strip()) < TopicLayout.RECORD_LIMIT + (1 << 20)) {
            throw new InvalidSettingException(
                    "buffer.memory must hold the largest record: at least " + (TopicLayout.RECORD_LIMIT + (1 << 20)));
        }
    }

    public String bootstrapServers() {
        return bootstrapServers;
    }

    public TopicNames topics() {
        return topics;
    }

    public TopicLayout layout() {
        return layout;
    }

    public Set<String> explicitLayout() {
        return explicitLayout;
    }

    public Admin admin() {
        return create(() -> Admin.create(config(AdminClientConfig.configNames(), Map.of(), Map.of())));
    }

    /**
     * A consumer with no group, for reading a topic from a chosen place.
     *
     * @param fetchWait how long a fetch waits at the end of the topic. It delays the next fetch after a seek or in another
     *     partition
     */
    public Consumer<byte[], byte[]> reader(Duration fetchWait) {
        // Small fetches from each partition keep results near input order, and let many readers share a small heap. The
        // limit is two of the record batches that workers write to the default number of partitions.
        Map<String, Object> config = consumerConfig(Map.of());
        config.putIfAbsent("max.partition.fetch.bytes", 256 << 10);
        config.put("fetch.max.wait.ms", (int) fetchWait.toMillis());
        return create(() -> ByteLimitedConsumer.of(config, new ByteArrayDeserializer()));
    }

    /** A consumer with no group that waits for records at little cost, and fetches as few of them as it can. */
    public Consumer<byte[], ByteBuffer> watcher() {
        Map<String, Object> config = consumerConfig(Map.of(
                "max.poll.records",
                1,
                "fetch.max.bytes",
                1,
                "fetch.min.bytes",
                1,
                "fetch.max.wait.ms",
                10_000,
                "request.timeout.ms",
                15_000));
        return create(() -> ByteLimitedConsumer.of(config, new ByteBufferDeserializer()));
    }

    /**
     * A consumer for a worker's lane. Its values are views of the fetched bytes, which saves a copy of each large job.
     */
    public Consumer<byte[], ByteBuffer> groupMember(
            String group, boolean oneRecordAtATime, Supplier<SubscriptionData> subscriptionData) {

        Map<String, Object> config = consumerConfig(Map.of(
                "group.id",
                group,
                "partition.assignment.strategy",
                EvenAssignor.class.getName(),
                EvenAssignor.SUBSCRIPTION_DATA,
                subscriptionData));
        if (oneRecordAtATime) {
            config.put("max.poll.records", 1);
            // Each paused partition keeps its last fetch in memory.
            config.putIfAbsent("max.partition.fetch.bytes", 64 << 10);
        }
        // A consumer has one fetch in flight for each broker, so a fetch that waits on idle queues delays a busy queue.
        config.putIfAbsent("fetch.max.wait.ms", 100);
        config.putIfAbsent("metadata.max.age.ms", NEW_PARTITIONS_MS);
        // The heartbeat thread wakes this often, even while there is nothing to retry.
        config.put("retry.backoff.ms", user.getOrDefault("retry.backoff.ms", "100"));
        return create(() -> ByteLimitedConsumer.of(config, new ByteBufferDeserializer()));
    }

    private Map<String, Object> consumerConfig(Map<String, Object> fixed) {
        Map<String, Object> tuning = Map.of(
                "session.timeout.ms",
                FAILURE_DETECTION_MS,
                "heartbeat.interval.ms",
                "1000",
                "default.api.timeout.ms",
                "10000",
                "max.poll.records",
                "2000",
                "fetch.max.bytes",
                2 << 20,
                "receive.buffer.bytes",
                -1);
        return config(ConsumerConfig.configNames(), tuning, fixed);
    }

    /**
     * How large a producer's record batches may be. Kafka spends as much on a small one as on hundreds of records.
     *
     * @param bytes for one record batch in each partition, all together
     * @param recordLimit the smallest of the topics written to, because Kafka applies that limit to whole record batches
     */
    public record Batching(int bytes, int partitions, int recordLimit) {
        /** For a producer that writes only a few small records. */
        public static final Batching SMALL = new Batching(0, 1, MIN_RECORD_BATCH_BYTES);
    }

    public Producer<byte[], byte[]> producer(String transactionalId, Batching batching, Compression compression) {
        return producer(transactionalId, batching, compression, null);
    }

    /** @param transactionTime how long a transaction may take on a slow link, or null for the usual timeouts */
    public Producer<byte[], byte[]> producer(
            String transactionalId, Batching batching, Compression compression, @Nullable Duration transactionTime) {
        Map<String, Object> tuning = Map.of(
                "transaction.timeout.ms",
                FAILURE_DETECTION_MS,
                "max.block.ms",
                "20000",
                "buffer.memory",
                64 << 20,
                "linger.ms",
                "50",
                "send.buffer.bytes",
                -1);
        int batchBytes = user.getOrDefault("batch.size", "").matches("\\d{1,9}")
                ? Integer.parseInt(user.get("batch.size"))
                : Math.max(
                        MIN_RECORD_BATCH_BYTES, Math.min(MAX_RECORD_BATCH_BYTES, batching.bytes / batching.partitions));
        Map<String, Object> fixed = Map.of(
                "transactional.id",
                transactionalId,
                "batch.size",
                Math.min(batchBytes, batching.recordLimit),
                "max.request.size",
                TopicLayout.RECORD_LIMIT + 2 * TopicLayout.FORWARDING_ROOM);
        Map<String, Object> config = config(ProducerConfig.configNames(), tuning, fixed);
        if (transactionTime != null) {
            int millis = (int) transactionTime.toMillis();
            config.putAll(Map.of(
                    "transaction.timeout.ms",
                    millis,
                    "request.timeout.ms",
                    millis,
                    "max.block.ms",
                    millis,
                    "delivery.timeout.ms",
                    2 * millis));
        }
        return producer(config, compression);
    }

    /** A producer for a few small records that need no transaction. A send gives up after about the timeout. */
    public Producer<byte[], byte[]> plainProducer(Compression compression, Duration timeout) {
        int millis = (int) timeout.toMillis();
        Map<String, Object> fixed = Map.of(
                "linger.ms",
                0,
                "max.block.ms",
                millis / 3,
                "request.timeout.ms",
                millis,
                "delivery.timeout.ms",
                millis);
        return producer(config(ProducerConfig.configNames(), Map.of(), fixed), compression);
    }

    /** With no compression for the deployment, the user's properties may still ask for it. Brokers then undo it. */
    private Producer<byte[], byte[]> producer(Map<String, Object> config, Compression compression) {
        if (compression != Compression.NONE) {
            config.put("compression.type", compression.toString());
        }
        return create(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    private Map<String, Object> config(Set<String> known, Map<String, Object> tuning, Map<String, Object> fixed) {
        Map<String, Object> config = new HashMap<>(tuning);
        config.put("retry.backoff.ms", "20");
        config.put("metric.reporters", "");
        config.put("enable.metrics.push", "false");
        config.putAll(user);
        REQUIRED.forEach((key, value) -> {
            if (known.contains(key)) {
                config.put(key, value);
            }
        });
        config.putAll(fixed);
        config.put("bootstrap.servers", bootstrapServers);
        return config;
    }

    private <T> T create(Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (KafkaException e) {
            Throwable cause = KafkaFailures.rootCause(e);
            String message = String.valueOf(cause.getMessage());
            if (message.contains("No resolvable bootstrap")) {
                throw new KafkaException("no such host");
            }
            if (cause instanceof ClassNotFoundException
                    || message.matches("(?s).*(could not be found|No LoginModule found).*")) {
                message += " (add a plugin's jar with PUZZLEQ_CLASSPATH)";
            }
            // The JAAS parser's message quotes the token that it can't read, which may be a password.
            boolean jaas = Arrays.stream(cause.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().endsWith("JaasConfig"));
            throw new InvalidSettingException("the Kafka client can't start: "
                    + (jaas ? "sasl.jaas.config is malformed; check its quotes and its closing semicolon" : message));
        }
    }
}

package io.puzzleq.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Uses Kafka as any outside program would, with none of puzzleq's code. */
public final class PlainKafka {
    static final ObjectMapper JSON = new ObjectMapper();
    public static final Duration TIMEOUT = Duration.ofMinutes(2);
    public static final String QUICK_JOB = "{\"kind\":\"donut\",\"grid\":\"01011\"}\n";

    private PlainKafka() {}

    /** The all-on 159x159 board, which runs to its limit. */
    public static String slowJob(int timeLimitMs) {
        return allOn(159, timeLimitMs);
    }

    public static String allOn(int side, int timeLimitMs) {
        return "{\"kind\":\"lights-out\",\"timeLimitMs\":" + timeLimitMs + ",\"grid\":\""
                + ("1".repeat(side) + "|").repeat(side) + "\"}\n";
    }

    public static Producer<String, String> producer(Sandbox sandbox, Map<String, Object> more) {
        Map<String, Object> config = sandbox.plainClient();
        config.putAll(more);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    /** Reads a topic from its start to its present end, as read_committed. */
    public static void read(
            Sandbox sandbox, String topic, java.util.function.Consumer<ConsumerRecord<byte[], byte[]>> handler) {
        Map<String, Object> config = sandbox.plainClient();
        config.put("auto.offset.reset", "earliest");
        Map<TopicPartition, Long> ends;
        try (Consumer<byte[], byte[]> all =
                new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            ends = all.endOffsets(all.partitionsFor(topic).stream()
                    .map(p -> new TopicPartition(topic, p.partition()))
                    .toList());
            all.close(CloseOptions.timeout(Duration.ZERO));
        }
        config.put("isolation.level", "read_committed");
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(ends.keySet());
            long deadline = System.nanoTime() + TIMEOUT.multipliedBy(5).toNanos();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(handler);
                assertThat(deadline - System.nanoTime())
                        .as("time left to read " + topic)
                        .isPositive();
            }
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    public static List<ConsumerRecord<byte[], byte[]>> records(Sandbox sandbox, String topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        read(sandbox, topic, records::add);
        return records;
    }

    public static void createTopic(Sandbox sandbox, String name, int partitions, Map<String, String> settings)
            throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                    .all()
                    .get();
            until(() -> admin.listTopics().names().get().contains(name));
            // Records that are sent before a new partition's leader is ready can be lost.
            admin.listOffsets(IntStream.range(0, partitions)
                            .boxed()
                            .collect(Collectors.toMap(
                                    partition -> new TopicPartition(name, partition),
                                    partition -> OffsetSpec.earliest())))
                    .all()
                    .get();
        }
    }

    public static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    public static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String withoutBatch(String results) {
        return results.replaceAll("\"batch\":\"[^\"]*\",", "");
    }

    public static HttpResponse<String> get(String url) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
    }

    public static double metric(int port, String pattern) throws Exception {
        return get("http://127.0.0.1:" + port + "/metrics")
                .body()
                .lines()
                .filter(line -> line.matches(pattern + " .*"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Most conditions open a Kafka client, so a long wait asks less often. */
    public static void until(Callable<Boolean> condition) {
        await().atMost(TIMEOUT)
                .pollInterval((polls, previous) -> Duration.ofMillis(Math.min(100L * polls, 600)))
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(condition);
    }
}

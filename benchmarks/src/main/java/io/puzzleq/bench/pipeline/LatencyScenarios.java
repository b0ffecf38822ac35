package io.puzzleq.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.harness.ChildProcess;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;

/**
 * Measures the delay from a plain producer's scheduled send of a job until a read_committed consumer has its result.
 */
final class LatencyScenarios {
    private static final long INTERVAL_NANOS = 1_000_000;
    private static final byte[] JOB =
            ("{\"kind\":\"lights-out\",\"grid\":\"" + "1011001110|".repeat(9) + "0110100101\"}").getBytes(UTF_8);

    private LatencyScenarios() {}

    static void besideASlowJob(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.worker("--threads", "1");
        cluster.submit(cluster.sandbox.write("slow.jsonl", BenchmarkCluster.slowJob(3_600_000)));
        measureDelays(cluster, 30); // to warm up
        BenchmarkCluster.measureMedians("ms", List.of(Map.entry("p99", () -> {
            long[] delays = measureDelays(cluster, 60);
            Arrays.sort(delays);
            System.out.printf(
                    Locale.ROOT,
                    "  p50 %d ms, p99 %d ms, max %d ms%n",
                    delays[delays.length / 2] / 1_000_000,
                    delays[delays.length * 99 / 100] / 1_000_000,
                    delays[delays.length - 1] / 1_000_000);
            return delays[delays.length * 99 / 100] / 1e6;
        })));
    }

    /** The longest delay is that of a job sent to a worker's partition just as the worker is killed. */
    static void afterAKill(BenchmarkCluster cluster) throws Exception {
        cluster.sandbox.worker("--threads", "1");
        BenchmarkCluster.measureMedians("s", List.of(Map.entry("longest wait for a result", () -> {
            ChildProcess workerToKill = cluster.sandbox.worker("--threads", "1");
            cluster.awaitWorkers(2);
            CompletableFuture.delayedExecutor(4, TimeUnit.SECONDS).execute(workerToKill::close);
            return Arrays.stream(measureDelays(cluster, 8)).max().orElseThrow() / 1e9;
        })));
    }

    /** Sends 1,000 jobs a second, each with its scheduled time as its key, and returns their delays in nanoseconds. */
    private static long[] measureDelays(BenchmarkCluster cluster, int seconds) {
        long[] delays = new long[seconds * 1000];
        TopicNames topics = cluster.connection.topics();
        Map<String, Object> consumerConfig = cluster.sandbox.plainClient();
        consumerConfig.put("isolation.level", "read_committed");
        try (Producer<Long, byte[]> producer = new KafkaProducer<>(
                        cluster.sandbox.plainClient(), new LongSerializer(), new ByteArraySerializer());
                Consumer<Long, byte[]> consumer =
                        new KafkaConsumer<>(consumerConfig, new LongDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(consumer.partitionsFor(topics.results()).stream()
                    .map(p -> new TopicPartition(p.topic(), p.partition()))
                    .toList());
            consumer.assignment().forEach(consumer::position);
            producer.partitionsFor(topics.jobs());
            long start = System.nanoTime();
            CompletableFuture<Void> sender = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < delays.length; i++) {
                    long due = start + i * INTERVAL_NANOS;
                    LockSupport.parkNanos(due - System.nanoTime());
                    producer.send(new ProducerRecord<>(topics.jobs(), due, JOB));
                }
            });
            for (int received = 0; received < delays.length; ) {
                for (ConsumerRecord<Long, byte[]> result : consumer.poll(Duration.ofMillis(100))) {
                    delays[received++] = System.nanoTime() - result.key();
                }
            }
            sender.join();
        }
        return delays;
    }
}

package io.puzzleq.bench.pipeline;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.TopicLayout;
import io.puzzleq.kafka.topic.TopicNames;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.Wrap;
import io.puzzleq.worker.record.OutputTopics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** Runs a baseline that the worker is compared with, as a process of its own and with the worker's client settings. */
public final class BaselineWorkers {
    static final String GROUP = "baseline";

    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final LightsOutSolver SOLVER = new LightsOutSolver();

    /** A worker commits this often under a bulk load. */
    private static final long COMMIT_MILLIS = 400;

    record PackedGrid(int rows, int cols, byte[] bits) {}

    record JobJson(long id, String kind, PackedGrid grid) {}

    record ResultJson(
            int v,
            String batch,
            long index,
            long id,
            String kind,
            String status,
            int answer,
            boolean optimal,
            int nullity,
            String[] presses) {}

    private BaselineWorkers() {}

    /** The arguments are {@code streams} or {@code copy}, and then the broker's address. */
    public static void main(String[] arguments) throws InterruptedException {
        if (arguments[0].equals("streams")) {
            runKafkaStreams(arguments[1]);
        } else {
            runCopyLoop(new KafkaSettings(arguments[1], Map.of(), TopicNames.DEFAULT, TopicLayout.DEFAULT));
        }
    }

    private static void runKafkaStreams(String servers) throws InterruptedException {
        Properties config = new Properties();
        config.put("application.id", GROUP);
        config.put("bootstrap.servers", servers);
        config.put("state.dir", "streams-state");
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("commit.interval.ms", COMMIT_MILLIS);
        config.put("producer.batch.size", OutputTopics.BUFFERED_BYTES / TopicLayout.DEFAULT.partitions());
        config.put("producer.linger.ms", 50);
        config.put("producer.buffer.memory", 64L << 20);
        config.put("producer.retry.backoff.ms", 20);
        config.put("consumer.max.poll.records", 2000);
        config.put("send.buffer.bytes", -1);
        config.put("receive.buffer.bytes", -1);
        ObjectReader reader = MAPPER.readerFor(JobJson.class);
        ObjectWriter writer = MAPPER.writerFor(ResultJson.class);
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(TopicNames.DEFAULT.jobs(), Consumed.with(Serdes.String(), Serdes.ByteArray()))
                .mapValues((key, json) -> solve(key, json, reader, writer))
                .to(TopicNames.DEFAULT.results(), Produced.with(Serdes.String(), Serdes.ByteArray()));
        try (KafkaStreams runKafkaStreams = new KafkaStreams(topology.build(), config)) {
            runKafkaStreams.start();
            Thread.currentThread().join();
        }
    }

    private static byte[] solve(String key, byte[] json, ObjectReader reader, ObjectWriter writer) {
        try {
            JobJson job = reader.readValue(json);
            var solved = (LightsOutResult.Solved)
                    SOLVER.solve(Grid.fromPacked(job.grid.rows, job.grid.cols, job.grid.bits), Wrap.NONE);
            int slash = key.indexOf('/');
            return writer.writeValueAsBytes(new ResultJson(
                    1,
                    key.substring(0, slash),
                    Long.parseLong(key.substring(slash + 1)),
                    job.id,
                    job.kind,
                    "ok",
                    solved.presses().count(),
                    solved.optimal(),
                    solved.nullity(),
                    solved.presses().toString().split("\n")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Copies the same records in the same transactions, with no JSON and no solving. No worker can be faster than this.
     */
    private static void runCopyLoop(KafkaSettings settings) {
        try (Consumer<byte[], ByteBuffer> consumer =
                        settings.groupMember(GROUP, false, () -> new SubscriptionData("copy", 1, Set.of()));
                Producer<byte[], byte[]> producer = settings.producer(
                        GROUP,
                        new KafkaSettings.Batching(
                                OutputTopics.BUFFERED_BYTES, settings.layout().partitions(), TopicLayout.RECORD_LIMIT),
                        Compression.NONE)) {
            consumer.subscribe(List.of(TopicNames.DEFAULT.jobs()));
            producer.initTransactions();
            String results = TopicNames.DEFAULT.results();
            while (!Thread.interrupted()) {
                Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
                producer.beginTransaction();
                for (long start = System.nanoTime(); System.nanoTime() - start < COMMIT_MILLIS * 1_000_000; ) {
                    ConsumerRecords<byte[], ByteBuffer> records = consumer.poll(Duration.ofMillis(COMMIT_MILLIS));
                    for (ConsumerRecord<byte[], ByteBuffer> record : records) {
                        byte[] value = new byte[record.value().remaining()];
                        record.value().get(value);
                        producer.send(new ProducerRecord<>(
                                results, record.partition(), record.key(), value, record.headers()));
                    }
                    offsets.putAll(records.nextOffsets());
                }
                producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
                producer.commitTransaction();
            }
        }
    }
}

package io.puzzleq.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.topic.TopicNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@code setup --compression} does to a broker's files, and to its consumers' memory. */
@Tag("faults")
class CompressionIT {
    private static final TopicNames TOPICS = TopicNames.DEFAULT;

    /** In the order of their numbers in Kafka's record format. */
    private static final List<String> CODECS = List.of("none", "gzip", "snappy", "lz4", "zstd");

    private final Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "1");

    @BeforeEach
    void startBroker() throws Exception {
        sandbox.broker(0);
    }

    @AfterEach
    void closeSandbox() throws IOException {
        sandbox.close();
    }

    @Test
    void everyProducerFollowsTheStoredSettingAndEarlierRecordsStillOpen() throws Exception {
        String jobs = sandbox.write("jobs", PlainKafka.QUICK_JOB + "{broken\n" + PlainKafka.slowJob(100));
        sandbox.worker("--threads", "1");
        List<String> printed = new ArrayList<>();
        List<String> codecs = List.of("zstd", "gzip", "lz4", "none");
        for (String codec : codecs) {
            sandbox.puzzleq("setup", "--compression", codec).expect(0);
            PlainKafka.until(() -> lastCodec(TOPICS.announcements()).equals(codec));
            printed.add(sandbox.puzzleq("submit", "--wait", "--batch", codec, jobs)
                    .expect(1)
                    .out());
            assertThat(Stream.of(0, TopicNames.EXPRESS)
                            .map(queue -> List.of(TOPICS.jobs(queue), TOPICS.slowJobs(queue))))
                    .as("the job topics of the batch's queue")
                    .anySatisfy(ofQueue -> assertThat(ofQueue)
                            .allSatisfy(topic -> assertThat(lastCodec(topic)).isEqualTo(codec)));
            for (String topic : List.of(TOPICS.results(), TOPICS.deadLetters(), TOPICS.batches(), TOPICS.tallies())) {
                assertThat(lastCodec(topic)).as(topic).isEqualTo(codec);
            }
        }
        for (int i = 0; i < codecs.size(); i++) {
            assertThat(sandbox.puzzleq("results", codecs.get(i)).expect(1).out())
                    .hasLineCount(3)
                    .isEqualTo(printed.get(i));
        }
        assertThat(sandbox.puzzleq("status").expect(0).out()).hasLineCount(codecs.size());
        send(TOPICS.jobs(), PlainKafka.QUICK_JOB);
        assertThat(lastCodec(TOPICS.jobs())).isEqualTo("none");
    }

    @Test
    void addedQueuesAreCompressedTooAndARecordStillHasItsLimit() throws Exception {
        sandbox.puzzleq("setup", "--queues", "1", "--compression", "ZSTD").expect(0);
        assertThat(sandbox.puzzleq("setup", "--queues", "2").expect(0).out())
                .contains("Records are compressed with zstd.");
        send(TOPICS.jobs(1), PlainKafka.QUICK_JOB);
        assertThat(lastCodec(TOPICS.jobs(1))).isEqualTo("zstd");
        assertThatThrownBy(() -> send(TOPICS.jobs(1), " ".repeat(49 << 20)))
                .hasCauseInstanceOf(InvalidRecordException.class);
        assertThat(sandbox.puzzleq("setup", "--compression", "snappy").expect(2).err())
                .contains("--compression");
    }

    @Test
    void aPollUnpacksOnlyAFewMegabytesAndSkipsNothing() throws Exception {
        sandbox.puzzleq("setup", "--compression", "zstd").expect(0);
        List<String> committed = new ArrayList<>();
        try (Producer<String, String> producer =
                PlainKafka.producer(sandbox, Map.of("compression.type", "zstd", "transactional.id", "test"))) {
            producer.initTransactions();
            for (int transaction = 0; transaction < 30; transaction++) {
                producer.beginTransaction();
                String prefix = transaction + "/";
                List<String> keys = IntStream.rangeClosed(0, transaction % 7)
                        .mapToObj(i -> prefix + i)
                        .toList();
                keys.forEach(key -> producer.send(new ProducerRecord<>(TOPICS.jobs(), key, " ".repeat(900_000))));
                producer.flush();
                if (transaction % 3 == 1) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                    committed.addAll(keys);
                }
            }
        }
        List<String> read = new ArrayList<>();
        try (Consumer<byte[], byte[]> consumer = sandbox.settings().reader(Duration.ZERO)) {
            consumer.assign(List.of(new TopicPartition(TOPICS.jobs(), 0)));
            PlainKafka.until(() -> {
                ConsumerRecords<byte[], byte[]> polled = consumer.poll(Duration.ofMillis(100));
                assertThat(polled.count()).isLessThanOrEqualTo(5);
                polled.forEach(record -> read.add(PlainKafka.text(record.key())));
                return read.size() >= committed.size();
            });
        }
        assertThat(read).isEqualTo(committed);
    }

    @Test
    void aWorkerInASmallHeapNeverRunsOutOfItOnBlankGrids() throws Exception {
        sandbox.env("PUZZLEQ_PARTITIONS", "24")
                .puzzleq("setup", "--compression", "zstd")
                .expect(0);
        List<String> submit = new ArrayList<>(List.of("submit", "--batch", "blank"));
        submit.addAll(Collections.nCopies(60, blankGrid(10_000)));
        submit.addAll(Collections.nCopies(1000, blankGrid(2000)));
        sandbox.puzzleq(submit.toArray(String[]::new)).expect(0);
        ChildProcess worker =
                sandbox.env("JAVA_OPTS", "-Xmx256m -XX:+ExitOnOutOfMemoryError").worker("--threads", "1");
        assertThat(sandbox.puzzleq("results", "blank", "--output", "answers")
                        .expect(0)
                        .out())
                .isEqualTo("1\n".repeat(1060));
        assertThat(worker.isAlive()).isTrue();
    }

    private String blankGrid(int side) throws Exception {
        return sandbox.puzzleq("generate", "--kind", "donut", "--size", "" + side, "--density", "0")
                .expect(0)
                .outFile()
                .toString();
    }

    private void send(String topic, String value) throws Exception {
        try (Producer<String, String> producer = PlainKafka.producer(
                sandbox, Map.of("compression.type", "zstd", "max.request.size", 60 << 20, "buffer.memory", 60 << 20))) {
            producer.send(new ProducerRecord<>(topic, value)).get();
        }
    }

    /** Reads the header of the last record batch in the broker's file that is no transaction marker. */
    private String lastCodec(String topic) throws IOException {
        ByteBuffer log = ByteBuffer.wrap(
                Files.readAllBytes(sandbox.path("broker/kafka/" + topic + "-0/" + "0".repeat(20) + ".log")));
        String codec = "no record";
        for (int at = 0; at + 23 <= log.limit(); at += 12 + log.getInt(at + 8)) {
            int attributes = log.getShort(at + 21);
            codec = (attributes & 0x20) == 0 ? CODECS.get(attributes & 7) : codec;
        }
        return codec;
    }
}

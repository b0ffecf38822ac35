package io.puzzleq.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;

/**
 * Records that format version 1 wrote to each topic, for the jobs in input.jsonl. Users have such records stored, so
 * these files never change: a new format adds its own.
 */
class StoredFormatsIT extends SharedKafkaFixture {
    private static final Path GOLDEN = Path.of("src/test/resources/golden/v1");

    private static List<JsonNode> golden(String topic) throws IOException {
        return Files.readAllLines(GOLDEN.resolve(topic + ".jsonl")).stream()
                .map(PlainKafka::json)
                .toList();
    }

    private void restore(String... names) throws Exception {
        cluster();
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            for (String name : names) {
                for (JsonNode record : golden(name)) {
                    List<Header> headers = record.get("headers")
                            .propertyStream()
                            .map(header -> JobHeaders.of(
                                    header.getKey(), header.getValue().asText()))
                            .toList();
                    producer.send(new ProducerRecord<>(
                                    topics.prefix() + "." + name,
                                    0,
                                    record.get("key").asText(),
                                    record.get("value").asText(),
                                    headers))
                            .get();
                }
            }
        }
    }

    @Test
    void storedBatchesTalliesResultsAndDeadLettersOpenWhole() throws Exception {
        restore("batches", "tallies", "results", "dead-letters");
        assertThat(batches().status("golden").toJson().toString())
                .contains("\"state\":\"done\",\"total\":4,\"ok\":3,\"invalid\":1");
        assertThat(sandbox.puzzleq("results", "golden", "--output", "answers")
                        .expect(1)
                        .out())
                .isEqualTo("1\n1\ninvalid\n0\n");
        List<String> letters = new ArrayList<>();
        batches().deadLetters("golden", (job, place, reason) -> letters.add(PlainKafka.text(job)));
        assertThat(letters)
                .containsExactly(
                        Files.readAllLines(GOLDEN.resolve("input.jsonl")).get(2));
        submit("golden", Files.readString(GOLDEN.resolve("input.jsonl")));
        assertThat(PlainKafka.records(sandbox, topics.jobs()))
                .as("the stored hash still knows its jobs")
                .isEmpty();
    }

    @Test
    void storedJobsGetTheStoredResults() throws Exception {
        restore("jobs", "jobs.slow");
        startWorker(1);
        PlainKafka.until(
                () -> PlainKafka.records(sandbox, topics.results()).size() == 5); // the slow job stands in both topics
        for (var result : PlainKafka.records(sandbox, topics.results())) {
            JsonNode stored = golden("results").stream()
                    .filter(record -> record.get("key").asText().equals(PlainKafka.text(result.key())))
                    .findFirst()
                    .orElseThrow();
            assertThat(PlainKafka.json(PlainKafka.text(result.value())).properties())
                    .containsAll(PlainKafka.json(stored.get("value").asText()).properties());
        }
    }

    @Test
    void aBatchWithARecordOfALaterFormatIsRefusedByNameAndTheOthersGoOn() throws Exception {
        restore("batches", "tallies");
        submit("counted", PlainKafka.QUICK_JOB);
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            producer.send(new ProducerRecord<>(topics.batches(), "later", "{\"v\":3,\"batch\":\"later\"}"));
            producer.send(new ProducerRecord<>(topics.tallies(), "counted/w", "{\"v\":3}"));
        }
        assertThatThrownBy(() -> submit("later", PlainKafka.QUICK_JOB))
                .hasMessageContaining("format v3, of a later release");
        assertThatThrownBy(() -> batches().status("counted")).hasMessageContaining("a tally has the format v3");
        assertThat(batches().list(BatchListQuery.ALL))
                .extracting(BatchStatus::batch)
                .containsExactly("golden");
    }
}

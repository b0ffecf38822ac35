package io.puzzleq.e2e.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lists, deleting, retention and forgetting. */
@Tag("slow")
class RetentionIT extends HttpServiceFixture {
    private static List<String> ids(ApiClient api, String query) throws Exception {
        return PlainKafka.json(api.get("/v1/batches" + query).body()).findValuesAsText("batch");
    }

    @Test
    void aDeletedBatchLeavesOnlyAStubThatRefusesItsId() throws Exception {
        ApiClient api = serve();
        submit("b", PlainKafka.QUICK_JOB);
        assertThat(api.delete("/v1/batches/b").body()).contains("409", "still running");
        startWorker(1);
        submit("kept", PlainKafka.QUICK_JOB);
        awaitEnd("b");
        awaitEnd("kept");
        assertThat(api.delete("/v1/batches/b").statusCode()).isEqualTo(204);

        for (String path : List.of("", "/results", "/jobs")) {
            assertThat(api.get("/v1/batches/b" + path).body()).contains("404", "has been deleted");
        }
        assertThat(ids(api, "")).containsExactly("kept");
        assertThat(api.post("/v1/batches?batch=b", PlainKafka.QUICK_JOB).body()).contains("409", "can't be used again");
        Map<String, Boolean> hasTally = new HashMap<>();
        PlainKafka.read(
                sandbox,
                topics.tallies(),
                tally -> hasTally.put(PlainKafka.text(tally.key()).split("/")[0], tally.value() != null));
        assertThat(hasTally).isEqualTo(Map.of("b", false, "kept", true));
        assertThat(sandbox.puzzleq("delete", "b", "kept").expect(2).err())
                .contains("b has been deleted", "deleted batch kept");
        assertThat(PlainKafka.records(sandbox, topics.results())).hasSize(2);
    }

    @Test
    void aBatchSaysThatItsResultsAreDeletedJustWhenAnyIs() throws Exception {
        startWorker(1);
        ApiClient api = serve();
        submit("old", PlainKafka.QUICK_JOB.repeat(4));
        awaitEnd("old");
        List<Long> afterOld = cluster().endOffsets(topics.results());
        submit("new", PlainKafka.QUICK_JOB.repeat(4));
        awaitEnd("new");
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteRecords(Map.of(
                            new TopicPartition(topics.results(), 0), RecordsToDelete.beforeOffset(afterOld.get(0))))
                    .all()
                    .get();
        }
        assertThat(api.get("/v1/batches/old").body()).contains("\"done\"", "\"resultsDeleted\":true");
        assertThat(api.get("/v1/batches/new").body()).doesNotContain("resultsDeleted");
        assertThat(api.get("/v1/batches/old/results").statusCode()).isEqualTo(410);
        assertThatThrownBy(() -> api.get("/v1/batches/old/results?wait=false"))
                .as("those that are left, and a cut")
                .isInstanceOf(IOException.class);
        deleteAll(topics.results());
        assertThat(api.get("/v1/batches/new/results?wait=false&output=csv").statusCode())
                .isEqualTo(410);
        assertThat(sandbox.puzzleq("setup", "--results-retention", "36h")
                        .expect(0)
                        .out())
                .contains("kept for 36h");
        PlainKafka.until(() -> Duration.ofHours(36).equals(cluster().configs().resultRetention()));
    }

    /**
     * Stores finished batches of one job in format v1, an hour apart and ending now. The submit of one old batch broke
     * off.
     */
    private void storeHourly(int count) {
        cluster();
        Instant now = Instant.now().minusSeconds(1800);
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            for (int age = 0; age < count; age++) {
                Instant at = now.minusSeconds(3600L * age);
                String start = "{\"v\":1,\"batch\":\"h" + age + "\",";
                producer.send(new ProducerRecord<>(
                        topics.batches(),
                        0,
                        at.toEpochMilli(),
                        "h" + age,
                        start + "\"jobs\":1,\"hash\":\"x\",\"complete\":" + (age != 1000) + ",\"cancelled\":"
                                + (age % 100 == 7) + ",\"submittedAt\":\"" + at + "\"}"));
                producer.send(new ProducerRecord<>(
                        topics.tallies(),
                        0,
                        at.toEpochMilli(),
                        "h" + age + "/w",
                        start + "\"writer\":\"w\",\"" + (age % 100 == 7 ? "cancelled" : "ok") + "\":1}"));
            }
        }
    }

    @Test
    void theListHasPagesAndBatchesAreForgottenAWeekAfterTheirResults() throws Exception {
        storeHourly(2500);
        submit("running", PlainKafka.QUICK_JOB);
        assertThat(batches().list(BatchListQuery.ALL)).hasSize(2501);
        assertThatThrownBy(() -> submit("h0", PlainKafka.QUICK_JOB))
                .as("a record that is read again")
                .hasMessageContaining("other jobs");

        ApiClient api = serve();
        PlainKafka.until(() -> ids(api, "").size() == 1 + 14 * 24);
        assertThat(api.post("/v1/batches?batch=h2000", PlainKafka.QUICK_JOB).body())
                .contains("409", "deleted");
        assertThat(api.get("/v1/batches/h300").body()).contains("resultsDeleted");
        assertThat(ids(api, "?limit=2")).containsExactly("running", "h0");
        assertThat(ids(api, "?limit=2&before=h0")).containsExactly("h1", "h2");
        assertThat(ids(api, "?limit=1&before=" + Instant.now().minusSeconds(7200)))
                .containsExactly("h2");
        assertThat(ids(api, "?state=running")).containsExactly("running");
        assertThat(ids(api, "?state=expired")).isEmpty();
        assertThat(api.get("/v1/batches?before=yesterday").statusCode()).isEqualTo(400);
        assertThat(sandbox.puzzleq("status", "--state", "cancelled", "--before", "h7", "--limit", "2")
                        .expect(0)
                        .out()
                        .lines()
                        .map(line -> PlainKafka.json(line).get("batch").asText()))
                .containsExactly("h107", "h207");
    }

    @Test
    void aBatchIsDoneUntilItIsGone() throws Exception {
        storeHourly(15);
        for (int age = 0; age < 15; age++) {
            String batch = "h" + age;
            BatchStatus.State state = batches().status(batch).state();
            CompletableFuture<Void> delete =
                    CompletableFuture.runAsync(() -> batches().delete(batch));
            assertThatThrownBy(() -> {
                        while (!delete.isCompletedExceptionally()) {
                            assertThat(batches().status(batch).state()).isEqualTo(state);
                        }
                    })
                    .isInstanceOf(BatchException.class);
            delete.join();
        }
    }
}

package io.puzzleq.e2e.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.ReferenceSolvers;
import io.puzzleq.e2e.support.Schemas;
import io.puzzleq.e2e.support.WorkerFleet;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.kafka.status.BatchActivity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Stops and kills real workers under one search. */
@Tag("faults")
class LongSearchIT extends HttpServiceFixture {
    private JobProgress awaitProgress(String worker, long minMillis) {
        JobProgress[] seen = {null};
        PlainKafka.until(() -> {
            List<BatchActivity.RunningJob> running =
                    batches().status("b").activity().running();
            seen[0] = running.stream()
                    .filter(job -> job.worker().equals(worker))
                    .map(BatchActivity.RunningJob::progress)
                    .filter(Objects::nonNull)
                    .findAny()
                    .orElse(null);
            return seen[0] != null && seen[0].timeUsedMs() >= minMillis;
        });
        return seen[0];
    }

    private static String idOf(ChildProcess worker) throws InterruptedException {
        return worker.awaitErr("as worker (\\w+)\n").group(1);
    }

    @Test
    void aSearchSurvivesFourKillsAndAStopAndKeepsItsBestWhenCancelled() throws Exception {
        sandbox.env("PUZZLEQ_COMMAND_CONFIG", sandbox.write("short.properties", WorkerFleet.SHORT_TIMEOUTS));
        ApiClient api = serve();
        submit("b", PlainKafka.slowJob(3_600_000));
        long used = 0;
        for (int kill = 0; kill < 4; kill++) {
            try (ChildProcess worker = sandbox.worker("--threads", "1")) {
                long resumedAt = awaitProgress(idOf(worker), 0).timeUsedMs();
                assertThat(resumedAt).isGreaterThan(used - 10_000).isGreaterThanOrEqualTo(5000L * kill);
                // The 5 s until the first save include reading the checkpoint, so only the second is sure to gain 5 s.
                used = awaitProgress(idOf(worker), resumedAt + 11_500).timeUsedMs();
            }
        }
        ChildProcess stopped = sandbox.worker("--threads", "2");
        JobProgress before = awaitProgress(idOf(stopped), used + 1000);
        assertThat(api.get("/v1/batches/b").body()).contains("\"running\":[{\"index\":0", "\"lowerBound\":");
        assertThat(api.get("/v1/workers").body()).contains("\"progress\":{\"timeUsedMs\":");
        assertThat(sandbox.puzzleq("status", "b", "--output", "table").expect(0).out())
                .containsPattern("index 0 on worker \\w+: \\d+ s used, best \\d+, at least \\d+");
        before = awaitProgress(idOf(stopped), before.timeUsedMs());
        stopped.signal("TERM").expect(0);
        assertThat(awaitProgress(idOf(sandbox.worker("--threads", "1")), 0).timeUsedMs())
                .isGreaterThanOrEqualTo(before.timeUsedMs());

        batches().cancel("b");
        JsonNode result = PlainKafka.json(api.get("/v1/batches/b/results").body());
        assertThat(Schemas.faults(
                        PlainKafka.json(Files.readString(Path.of("../docs/schemas/result.schema.json"))),
                        result.toString()))
                .isEmpty();
        assertThat(result.at("/best/answer").asInt())
                .isBetween(result.at("/best/lowerBound").asInt(), before.answer());
        String[] allOn = Collections.nCopies(159, "1".repeat(159)).toArray(String[]::new);
        assertThat(ReferenceSolvers.pressesIfAllGoOut(
                        allOn,
                        result.at("/best/presses")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toArray(String[]::new)))
                .isEqualTo(result.at("/best/answer").asInt());
        PlainKafka.until(() ->
                PlainKafka.records(sandbox, topics.checkpoints()).stream().anyMatch(record -> record.value() == null));
    }
}

package io.puzzleq.e2e.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests the logs, and the metrics that the dashboard and the alerts use. */
@Tag("faults")
class MonitoringIT extends SharedKafkaFixture {
    private static List<JsonNode> events(ChildProcess server, String event) {
        String log = server.err();
        return log.substring(0, log.lastIndexOf('\n') + 1)
                .lines()
                .map(PlainKafka::json)
                .filter(line -> line.path("event").asText().equals(event))
                .toList();
    }

    @Test
    void eachEventIsOneJsonLineAtABoundedRateAndEachShippedMetricExists() throws Exception {
        int port = Sandbox.freePort();
        sandbox.env("PUZZLEQ_LOG_FORMAT", "json");
        ChildProcess worker = sandbox.worker("--threads", "1", "--metrics-port", "" + port);
        ChildProcess ingest = sandbox.puzzleq("ingest", "--port", "0");
        ApiClient api = new ApiClient(ingest.awaitErr("serving at ([^\"]+)").group(1));
        api.post("/v1/batches?batch=b&name=a%0Ab", PlainKafka.QUICK_JOB + "{\"kind\":\"x\"}\n".repeat(300));
        api.get("/v1/batches/none");

        PlainKafka.until(() -> !events(worker, "lines-left-out").isEmpty()
                && !events(worker, "work-ended").isEmpty()
                && !events(ingest, "batch-ended").isEmpty());
        assertThat(events(worker, "job-invalid"))
                .hasSize(50)
                .allMatch(line -> line.get("message").asText().contains("of batch b is invalid"));
        assertThat(events(worker, "lines-left-out").get(0).get("lines").asInt()).isEqualTo(250);
        assertThat(events(worker, "partitions")).isNotEmpty();
        assertThat(events(worker, "work-started").get(0).get("batch").asText()).isEqualTo("b");
        assertThat(events(ingest, "batch-started"))
                .singleElement()
                .matches(line -> line.get("message").asText().contains("a\nb"));
        assertThat(events(ingest, "batch-ended"))
                .singleElement()
                .matches(line -> line.get("total").asInt() == 301);
        assertThat(events(ingest, "refused"))
                .singleElement()
                .matches(line -> line.get("status").asInt() == 404);

        String served = api.get("/metrics").body()
                + PlainKafka.get("http://127.0.0.1:" + port + "/metrics").body();
        for (String file : List.of("dashboard.json", "alerts.yml")) {
            assertThat(Pattern.compile("\\b(puzzleq|jvm)_[a-z_]+")
                            .matcher(Files.readString(Path.of("../deploy/monitoring", file)))
                            .results()
                            .map(MatchResult::group))
                    .isNotEmpty()
                    .allSatisfy(metric -> assertThat(served).containsPattern("(?m)^" + metric + "[{ ]"));
        }
    }
}

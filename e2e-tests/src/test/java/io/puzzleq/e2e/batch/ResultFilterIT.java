package io.puzzleq.e2e.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests the filters for a batch's results and jobs, by comparing them with filtering the whole batch. */
@Tag("slow")
class ResultFilterIT extends HttpServiceFixture {
    private static final List<String> OUTCOME_FILTERS =
            List.of("ok", "invalid", "failed", "cancelled", "unproven", "unsolvable", "solvable", "invalid,unproven");

    /** "Aa" and "BB" have the same hash. */
    private static final List<String> IDS = List.of("Aa", "BB", "7", "é", "none");

    private static String jobs(int count) {
        Random random = new Random(12);
        StringBuilder jobs = new StringBuilder();
        for (int index = 0; index < count; index++) {
            String id = index % 7 == 0 ? "7" : '"' + IDS.get(random.nextInt(4)) + '"';
            String rest = switch (index % 2500 == 3 ? -1 : random.nextInt(40)) {
                case -1 -> PlainKafka.slowJob(1).substring(1);
                case 0 -> "\"kind\":\"donut\",\"grid\":\"02\"}\n";
                case 1 -> "\"kind\":\"lights-out\",\"grid\":\"10\"}\n";
                default -> PlainKafka.QUICK_JOB.substring(1);
            };
            jobs.append("{\"id\":")
                    .append(id)
                    .append(",\"meta\":")
                    .append(index)
                    .append(',')
                    .append(rest);
        }
        return jobs.toString();
    }

    private static boolean hasOutcome(String outcome, JsonNode result) {
        return switch (outcome) {
            case "unproven" -> result.has("lowerBound");
            case "unsolvable" -> result.has("witness");
            case "solvable" -> result.has("presses");
            default -> result.get("status").asText().equals(outcome);
        };
    }

    @Test
    void everyQueryMatchesFilteringAllResults() throws Exception {
        startWorker(1);
        ApiClient api = serve();
        submit("other", jobs(50));
        submit("b", jobs(12_000));
        List<JsonNode> all = api.get("/v1/batches/b/results")
                .body()
                .lines()
                .map(PlainKafka::json)
                .toList();
        assertThat(awaitEnd("b").detail().unproven())
                .isEqualTo(5)
                .isEqualTo(all.stream()
                        .filter(result -> hasOutcome("unproven", result))
                        .count());

        assertThat(all).hasSize(12_000);
        int queriesWithMatches = 0;
        Random random = new Random(1);
        for (int round = 0; round < 24; round++) {
            String id = round % 3 == 0 ? IDS.get(random.nextInt(IDS.size())) : null;
            String only = round % 2 == 0 ? OUTCOME_FILTERS.get(round / 2 % OUTCOME_FILTERS.size()) : null;
            int from = List.of(0, 0, 1, 257, 9000, 11_999, 12_000).get(random.nextInt(7));
            int limit = List.of(1, 100, 20_000).get(random.nextInt(3));
            List<JsonNode> expected = all.stream()
                    .skip(from)
                    .filter(result -> (id == null || result.get("id").asText().equals(id))
                            && (only == null
                                    || Stream.of(only.split(",")).anyMatch(outcome -> hasOutcome(outcome, result))))
                    .limit(limit)
                    .toList();
            queriesWithMatches += expected.isEmpty() ? 0 : 1;
            String query = "?from=" + from + "&limit=" + limit
                    + (id == null ? "" : "&id=" + URLEncoder.encode(id, UTF_8)) + (only == null ? "" : "&only=" + only);
            assertThat(api.get("/v1/batches/b/results" + query)
                            .body()
                            .lines()
                            .map(PlainKafka::json)
                            .toList())
                    .as(query)
                    .isEqualTo(expected);
            assertThat(api.get("/v1/batches/b/jobs" + query)
                            .body()
                            .lines()
                            .map(job -> PlainKafka.json(job).get("meta"))
                            .toList())
                    .as(query)
                    .isEqualTo(
                            expected.stream().map(result -> result.get("meta")).toList());
        }
        assertThat(queriesWithMatches).isPositive();
        assertThat(sandbox.puzzleq(
                                "results",
                                "b",
                                "--only",
                                "unproven",
                                "--from",
                                "4",
                                "--limit",
                                "2",
                                "--columns",
                                "index,optimal")
                        .expect(0)
                        .out())
                .isEqualTo("index,optimal\n2503,false\n5003,false\n");
        assertThat(api.get("/v1/batches/b/results?only=best").body())
                .contains("\"status\":400", "unproven, unsolvable or solvable");
    }

    @Test
    void jobsComeBackAsSubmittedAndFlagsOverrideThemForARerun() throws Exception {
        startWorker(1);
        ApiClient api = serve();
        String sample = "{\"kind\":\"lights-out\",\"random\":{\"size\":65,\"solvable\":true},\"timeLimitMs\":1}\n";
        String search = PlainKafka.allOn(65, 1);
        String jobs =
                "{\"id\":\"é\",\"kind\":\"donut\",\"grid\":[\"010\"],\"wrap\":\"none\"}\n{\"id\":2,\"kind\":\"donut\",\"grid\":\"02\"}\n";
        api.post(
                "/v1/batches?batch=b&name=levels.jsonl",
                jobs + search + sample + search.replace("}", ",\"part\":[0,2]}"));
        assertThat(api.get("/v1/batches/b?wait=100").body())
                .contains("\"state\":\"done\"", "\"unproven\":3", "\"inputs\":[\"levels.jsonl\"]", "finishedAt");
        assertThat(api.get("/v1/batches/b/jobs?limit=2").body()).isEqualTo(jobs);
        assertThat(api.post(
                                "/v1/solve?output=answers",
                                api.get("/v1/batches/b/jobs?id=%C3%A9&wrap=both")
                                        .body())
                        .body())
                .isEqualTo("1\n");

        ChildProcess unprovenJobs = sandbox.puzzleq("jobs", "b", "--only", "unproven", "--time-limit-ms", "600000")
                .expect(0);
        api.post("/v1/batches?batch=again", unprovenJobs.out());
        assertThat(api.get("/v1/batches/again?wait=100").body()).contains("\"ok\":3", "\"unproven\":0");
        assertThat(api.get("/v1/batches/again/results?only=unproven").body()).isEmpty();

        deleteAll(jobTopicOf("b"));
        assertThat(api.get("/v1/batches/b/jobs").statusCode()).isEqualTo(410);
    }

    @Test
    void aPageDoesNotWaitForOtherResultsAndAStatusWaitEndsWithTheBatch() throws Exception {
        startWorker(1);
        ApiClient api = serve();
        submit("b", PlainKafka.QUICK_JOB + PlainKafka.slowJob(600_000) + PlainKafka.QUICK_JOB);
        assertThat(api.get("/v1/batches/b/results?limit=1&output=answers").body())
                .isEqualTo("2\n");
        assertThat(api.get("/v1/batches/b/results?from=2&columns=index").body()).isEqualTo("index\n2\n");
        assertThat(api.get("/v1/batches/b?wait=3").body())
                .as("a wait that is longer than the idle timeout")
                .contains("\"state\":\"running\"", "jobsPerSecond")
                .doesNotContain("secondsLeft");
        try (Socket waiting = api.raw("GET /v1/batches/b?wait=3600 HTTP/1.1\nHost: localhost\n\n")) {
            batches().cancel("b");
            assertThat(new String(waiting.getInputStream().readAllBytes(), UTF_8))
                    .contains("\"state\":\"cancelled\"");
        }
        assertThat(api.get("/v1/batches/b/results?only=cancelled&columns=index").body())
                .isEqualTo("index\n1\n");
    }
}

package io.puzzleq.e2e.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tests POST /v1/solve, in a small heap and with no Kafka. */
@Execution(ExecutionMode.SAME_THREAD) // The tests share one service, and each tests its limits.
class SolveRouteIT {
    private static Sandbox sandbox;
    private static ApiClient api;

    @BeforeAll
    static void serve() throws Exception {
        sandbox = new Sandbox().env("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1");
        api = new ApiClient(sandbox.puzzleq(
                        "ingest",
                        "--port",
                        "0",
                        "--bootstrap-server",
                        "127.0.0.1:" + Sandbox.freePort(),
                        "--solve-threads",
                        "1",
                        "--solve-seconds",
                        "3")
                .awaitErr("serving at (\\S+)\n")
                .group(1));
    }

    @AfterAll
    static void stop() throws IOException {
        sandbox.close();
    }

    @Test
    void answersAsTheSolveCommandDoesWithNotesInAHeader() throws Exception {
        String jobs = Files.readString(Path.of("../examples/jobs.jsonl")) + "{\"broken\n";
        sandbox.write("jobs", jobs);
        assertThat(api.post("/v1/solve?name=jobs", jobs).body())
                .isEqualTo(sandbox.puzzleq("solve", "jobs").expect(1).out());
        var reply = api.post("/v1/solve?kind=lights-out&name=%C3%A9%0D%0A&columns=answer,presses", "1111");
        assertThat(reply.body()).isEqualTo("answer,presses\n2,1001|\n");
        assertThat(PlainKafka.json(reply.headers().firstValue("Puzzleq-Notes").orElseThrow())
                        .get(0)
                        .asText())
                .contains("é", "?size=2x2");
        assertThat(api.post("/v1/solve?columns=answer,presses&output=jsonl", PlainKafka.QUICK_JOB)
                        .body())
                .isEqualTo("{\"answer\":2}\n");
        assertThat(api.post("/v1/solve?columns=id&output=answers", jobs).statusCode())
                .isEqualTo(400);
    }

    @Test
    void aRequestOverALimitIsToldTheLimitAndPointedToBatches() throws Exception {
        assertThat(api.post("/v1/solve", PlainKafka.QUICK_JOB.repeat(1000)).body())
                .hasLineCount(1000);
        Map<String, String> inputsByExceededLimit = Map.of(
                "1,000 jobs", PlainKafka.QUICK_JOB.repeat(1001),
                "4,194,304 cells", "{\"kind\":\"donut\",\"random\":{\"size\":1500}}\n".repeat(2),
                "3 s", PlainKafka.slowJob(2000).repeat(2));
        for (var input : inputsByExceededLimit.entrySet()) {
            assertThat(api.post("/v1/solve", input.getValue()).body())
                    .contains("\"status\":413", "limit of " + input.getKey(), "POST /v1/batches");
        }
        ByteArrayOutputStream gzippedSpaces = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzippedSpaces)) {
            out.write(" ".repeat(17 << 20).getBytes(UTF_8));
        }
        assertThat(api.send("POST", "/v1/solve", gzippedSpaces.toByteArray()).body())
                .contains("\"status\":413", "16,777,216 bytes", "POST /v1/batches");
    }

    @Test
    void clientsThatStallHoldNoSolvingThread() throws Exception {
        try (Socket stalled = api.raw("POST /v1/solve HTTP/1.1\nHost: localhost\nContent-Length: 99\n\n{")) {
            PlainKafka.until(() -> api.get("/metrics").body().contains("puzzleq_http_solves 1.0\n"));
            assertThat(api.post("/v1/solve?output=answers", PlainKafka.QUICK_JOB)
                            .body())
                    .isEqualTo("2\n");
            assertThat(stalled.getInputStream().available()).isZero();
        }
    }
}

package io.puzzleq.e2e.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.EventChecker;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.ingest.http.OwnerTokens;
import io.puzzleq.kafka.status.BatchStatus;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnersIT extends HttpServiceFixture {
    private static final String SECRET_BATCH = "annas-batch";
    private static final byte[] JOB = PlainKafka.QUICK_JOB.getBytes(UTF_8);

    private static String[] as(String token) {
        return new String[] {"Authorization", "Bearer " + token};
    }

    @Test
    void noRouteShowsOrChangesAnotherOwnersBatch() throws Exception {
        tokensFile =
                Path.of(sandbox.write("tokens", "anna " + OwnerTokens.hash("a") + "\nann " + OwnerTokens.hash("b")));
        startWorker(1);
        ApiClient api = serve("admin", 4);
        String search = PlainKafka.slowJob(600_000);
        assertThat(api.post("/v1/batches?batch=" + SECRET_BATCH, search, as("a"))
                        .body())
                .contains("\"owner\":\"anna\"");
        PlainKafka.until(() -> api.get("/v1/workers", as("a")).body().contains(SECRET_BATCH));
        api.post("/v1/batches?batch=own", search, as("b"));
        PlainKafka.until(() -> api.get("/v1/batches/own", as("admin")).body().contains(SECRET_BATCH));
        assertThat(api.get("/v1/batches/own", as("b")).body())
                .contains("other-batches")
                .doesNotContain("anna");
        submit("annals", PlainKafka.QUICK_JOB);

        assertThat(routes()).hasSizeGreaterThan(20);
        for (String route : routes()) {
            String method = route.split(" ")[0];
            String path = route.split(" ")[1].replace("{name}", "main.js");
            byte[] body = path.matches("/v1/(batches|solve)") && method.equals("POST") ? JOB : new byte[0];
            if (path.startsWith("/v1")) {
                assertThat(api.send(method, path.replace("{id}", SECRET_BATCH), body)
                                .statusCode())
                        .as(route)
                        .isEqualTo(401);
            }
            if (!path.contains("{id}")) {
                HttpResponse<String> reply = api.send(method, path, body, as("b"));
                assertThat(reply.statusCode()).as(route).isLessThan(300);
                assertThat(reply.body()).as(route).doesNotContain("annas", "annals", "\"anna\"");
                continue;
            }
            String ofNoBatch = api.send(method, path.replace("{id}", "none"), body, as("b"))
                    .body();
            for (String batch : List.of(SECRET_BATCH, "annals")) {
                HttpResponse<String> reply = api.send(method, path.replace("{id}", batch), body, as("b"));
                assertThat(reply.statusCode()).as(route).isEqualTo(404);
                assertThat(reply.body().replace(batch, "none")).isEqualTo(ofNoBatch);
            }
        }
        assertThat(api.get("/v1/batches?before=" + SECRET_BATCH, as("b")).body().replace(SECRET_BATCH, "none"))
                .isEqualTo(api.get("/v1/batches?before=none", as("b")).body());
        assertThat(api.post("/v1/batches?batch=" + SECRET_BATCH, search, as("b"))
                        .statusCode())
                .isEqualTo(404);
        assertThat(api.post("/v1/batches/own/rerun?batch=" + SECRET_BATCH, "", as("b"))
                        .statusCode())
                .isEqualTo(404);
        assertThat(batches().status(SECRET_BATCH).state()).isEqualTo(BatchStatus.State.RUNNING);
        assertThat(api.get("/v1/batches", as("admin")).body()).contains(SECRET_BATCH, "annals", "own");

        String replies = topics.repliesPrefix() + "anna";
        PlainKafka.createTopic(sandbox, replies, 1, Map.of());
        assertThat(api.send("POST", "/v1/batches?replyTo=" + replies, JOB, as("b"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(api.send("POST", "/v1/batches?replyTo=" + replies, JOB, as("a"))
                        .statusCode())
                .isEqualTo(202);
        PlainKafka.until(() -> PlainKafka.records(sandbox, replies).size() == 1);
    }

    @Test
    void aNewTokenWorksWithNoRestartAndEachChangeIsAuditedWithoutIt() throws Exception {
        startWorker(1);
        sandbox.env("PUZZLEQ_TOKENS_FILE", sandbox.write("tokens", ""))
                .env("PUZZLEQ_LOG", "DEBUG")
                .env("PUZZLEQ_LOG_KAFKA", "DEBUG");
        ChildProcess service = sandbox.puzzleq("ingest", "--port", "0");
        ApiClient api = new ApiClient(service.awaitErr("(http://127[0-9.:]+)").group(1));
        assertThat(api.get("/v1/batches", as("")).statusCode()).isEqualTo(401);
        ChildProcess made = sandbox.puzzleq("token", "games").expect(0);
        String token = made.awaitErr("[0-9a-f]{64}").group();
        sandbox.write("tokens", made.out());
        PlainKafka.until(() -> api.get("/v1/batches", as(token)).statusCode() == 200);

        api.post("/v1/batches?batch=b", PlainKafka.slowJob(600_000), as(token));
        api.post("/v1/batches/b/cancel", "", as(token));
        EventChecker.awaitEnded(sandbox, "b");
        api.post("/v1/batches/b/rerun?batch=c&timeLimitMs=100", "", as(token));
        api.send("DELETE", "/v1/batches/b", new byte[0], as(token));
        assertThat(EventChecker.eventsOf(sandbox, "b"))
                .extracting(event -> event.path("event").asText() + " "
                        + event.path("owner").asText() + " " + event.path("by").asText())
                .containsExactly(
                        "submitted games games", "cancelled games games", "ended games ", "deleted games games");
        assertThat(EventChecker.eventsOf(sandbox, "c").get(0).get("rerunOf").asText())
                .isEqualTo("b");

        sandbox.write("tokens", made.out() + "games " + token + "!\n");
        PlainKafka.until(() -> api.get("/v1/batches", as(token)).statusCode() == 401);
        assertThat(api.get("/v1/batches").statusCode()).isEqualTo(401);
        assertThat(sandbox.puzzleq("ingest", "--port", "0").expect(2).err())
                .contains("tokens:2")
                .doesNotContain(token);
        assertThat(service.err())
                .contains(
                        "submit of batch b by games",
                        "cancel of batch b by games",
                        "rerun of batch c by games",
                        "delete of batch b by games",
                        "tokens:2")
                .doesNotContain(token);
    }
}

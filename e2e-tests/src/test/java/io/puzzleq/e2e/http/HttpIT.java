package io.puzzleq.e2e.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class HttpIT extends HttpServiceFixture {
    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void everyRouteIsDescribedAndAnyInstanceAnswersForAnyBatch() throws Exception {
        startWorker(1);
        ApiClient api = serve(null, 4);
        ApiClient other = serve(null, 4);
        assertThat(routes().stream().map(route -> route.replace("HEAD", "GET")).distinct())
                .containsExactlyInAnyOrderElementsOf(api.description
                        .get("paths")
                        .propertyStream()
                        .flatMap(path -> path.getValue()
                                .propertyStream()
                                .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                        .toList());
        PlainKafka.until(() -> PlainKafka.json(other.get("/v1/workers").body()).size() == 1);
        String parameters = api.description
                .at("/paths/~1v1~1batches/post/parameters")
                .valueStream()
                .map(p -> p.get("name").asText())
                .collect(Collectors.joining(", "));
        assertThat(api.post("/v1/batches?wrapp=none", "").body())
                .contains("400", "the parameters are " + parameters + "\"");

        var posted = api.post(
                "/v1/batches?batch=b&kind=donut&wrap=none",
                "010\n111\n010\n\n01\n0\n",
                "Content-Type",
                "application/x-www-form-urlencoded");
        assertThat(posted.statusCode()).isEqualTo(202);
        assertThat(posted.headers().firstValue("Location")).hasValue("/v1/batches/b");
        assertThat(posted.body()).doesNotContain("notes");
        assertThat(other.get("/v1/batches/b/results?output=answers").body()).isEqualTo("4\ninvalid\n");
        assertThat(other.get("/v1/batches/b/results?output=csv&wait=false").body())
                .contains("0,'-#1,donut,ok,4,");
        assertThat(other.get("/v1/batches/b").body()).contains("\"done\"");
        assertThat(other.post("/v1/batches/b/cancel", "").body()).contains("\"done\"");
        assertThat(api.send("POST", "/v1/batches?batch=zipped", gzip(PlainKafka.QUICK_JOB), "Content-Encoding", "gzip")
                        .statusCode())
                .isEqualTo(202);
        assertThat(PlainKafka.json(api.get("/v1/batches").body()).findValuesAsText("batch"))
                .containsExactly("zipped", "b");
        for (String path : List.of(
                "/", "/assets/main.js", "/assets/style.css", "/openapi.json", "/healthz", "/readyz", "/metrics")) {

            assertThat(api.get(path).statusCode()).as(path).isEqualTo(200);
        }

        assertThat(api.post("/v1/batches?batch=b", PlainKafka.QUICK_JOB).statusCode())
                .isEqualTo(409);
        assertThat(api.post("/v1/batches?batch=-", PlainKafka.QUICK_JOB).statusCode())
                .isEqualTo(400);
        assertThat(api.post("/v1/batches", "01\n10").body()).contains("400", "?kind=donut");
        assertThat(api.post("/v1/batches?batch=empty", "").body()).contains("400", "has no jobs");
        assertThat(api.get("/v1/batches/empty").statusCode()).isEqualTo(404);
        assertThat(api.get("/v1/batches/b?wait=true").body()).contains("400", "wait is 0 to 86,400, not 'true'");
        assertThat(api.get("/v1/batches?status=running").body()).contains("400", "unknown parameter 'status'");
        assertThat(api.get("/v1/batches?state=runing").body()).contains("400", "not 'runing'");
        assertThat(api.get("/v1/batches?limit=%FF").body()).contains("400", "not percent-encoded UTF-8");
        for (var refused : List.of(
                api.get("/v1/batches/b?all"),
                api.get("/v1/workers?all"),
                api.post("/v1/batches/b/cancel?all", ""),
                api.delete("/v1/batches/b?all"))) {
            assertThat(refused.body()).contains("400", "unknown parameter 'all'");
        }
        assertThat(api.get("/v1/batches/none/results").statusCode()).isEqualTo(404);
        assertThat(api.send("POST", "/v1/batches", gzip(" ".repeat(2 << 20))).statusCode())
                .isEqualTo(413);
        assertThat(PlainKafka.get(api.url + "/nowhere").headers().firstValue("Content-Type"))
                .hasValue("application/problem+json");
    }

    @Test
    void assetsAreServedFromThePagesFoldersAndFromNowhereElse() throws Exception {
        ApiClient api = serve();
        assertThat(api.get("/assets/views/batch-view.js").statusCode()).isEqualTo(200);
        for (String name : List.of(
                "views",
                "views/none.js",
                "views/../main.js",
                "../page/main.js",
                "../openapi.json",
                "%2E%2E%2Fpage%2Fmain.js")) {
            assertThat(PlainKafka.get(api.url + "/assets/" + name).statusCode())
                    .as(name)
                    .isIn(400, 404);
        }
    }

    @Test
    void anUploadHasItsNameItsNotesAndRemediesSpeltAsParameters() throws Exception {
        startWorker(1);
        ApiClient api = serve(null, 1);
        assertThat(api.post("/v1/batches?batch=b&name=--kind.csv&kind=donut&packed", "0,1\n1,1\n\n1,0\n1,\n")
                        .body())
                .contains("--kind.csv:4: the blank row above", "pass ?oneBoard", "?packed fits no job");
        assertThat(api.get("/v1/batches/b/results").body())
                .contains("\"id\":\"--kind.csv#1\"", "--kind.csv:5: row 2, cell 2 is empty");
        api.post("/v1/batches?batch=maze&kind=donut&wrap=none&symbols=%20%23", " # \n # \n");
        assertThat(api.get("/v1/batches/maze/results?output=answers").body()).isEqualTo("2\n");
        assertThat(api.post("/v1/batches?size=big", "").body()).contains("400", "size is rows and columns");
    }

    @Test
    void partsThatWorkersSolveMergeIntoWhatSolveGivesForTheWhole() throws Exception {
        startWorker(2);
        ApiClient api = serve(null, 1);
        String jobs = sandbox.write(
                "jobs",
                "{\"kind\":\"donut\",\"random\":{\"size\":64,\"count\":20000},\"detail\":true}\n" + PlainKafka.QUICK_JOB
                        + PlainKafka.allOn(19, 60_000));
        String whole = sandbox.puzzleq("solve", jobs).expect(0).out();
        api.post(
                "/v1/batches?batch=b",
                sandbox.puzzleq("split", "--parts", "3", jobs).expect(0).out());
        assertThat(PlainKafka.withoutBatch(
                        api.get("/v1/batches/b/results?merge=true").body()))
                .isEqualTo(whole);
        assertThat(PlainKafka.withoutBatch(
                        command("results", "b", "--merge").expect(0).out()))
                .isEqualTo(whole);

        api.post(
                "/v1/batches?batch=long",
                "{\"kind\":\"donut\",\"random\":{\"size\":64,\"count\":200000000},\"part\":[0,2]}");
        PlainKafka.until(() -> api.get("/v1/workers").body().contains("\"batch\":\"long\""));
        api.post("/v1/batches/long/cancel", "");
        assertThat(api.get("/v1/batches/long/results").body()).contains("\"part\":[0,2]", "\"status\":\"cancelled\"");
    }

    @Test
    void strangersAreRefused() throws Exception {
        ApiClient open = serve(null, 1);
        assertThat(open.post("/v1/batches", PlainKafka.QUICK_JOB, "Origin", "http://elsewhere.example")
                        .statusCode())
                .isEqualTo(403);
        assertThat(open.get("/v1/batches", "Sec-Fetch-Site", "cross-site").statusCode())
                .isEqualTo(403);
        assertThat(open.get("/v1/batches", "Origin", open.url).body()).isEqualTo("[]\n");
        try (Socket rebound = open.raw("GET /v1/batches HTTP/1.1\nHost: elsewhere.example\n\n")) {
            assertThat(ApiClient.statusLine(rebound)).contains("403");
        }
        ApiClient guarded = serve("secret", 1);
        assertThat(guarded.get("/v1/batches").headers().firstValue("WWW-Authenticate"))
                .hasValue("Bearer");
        assertThat(guarded.post("/v1/batches/b/cancel", "", "Authorization", "Bearer secre")
                        .statusCode())
                .isEqualTo(401);
        assertThat(guarded.get("/v1/batches", "Authorization", "bearer secret").statusCode())
                .isEqualTo(200);
        assertThat(guarded.get("/healthz").statusCode()).isEqualTo(200);
        assertThat(sandbox.puzzleq("ingest", "--host", "0.0.0.0").expect(2).err())
                .contains("PUZZLEQ_TOKEN");
    }

    @Test
    void slotsAreCappedAndFreedAndAStalledUploadResumes() throws Exception {
        ApiClient api = serve(null, 1);
        String start = "POST /v1/batches?batch=b HTTP/1.1\nHost: localhost\nContent-Length: 9999\n\n";
        try (Socket stalled = api.raw(start + PlainKafka.QUICK_JOB.repeat(2) + "{\"kind\"")) {
            PlainKafka.until(() -> api.get("/v1/batches/b").statusCode() == 200);
            int second = api.post("/v1/batches", PlainKafka.QUICK_JOB).statusCode();
            assertThat(second == 429 || stalled.getInputStream().available() > 0)
                    .as("refused while the first upload runs")
                    .isTrue();
            assertThat(ApiClient.statusLine(stalled)).contains("408");
        }
        assertThat(api.get("/v1/batches/b").body()).contains("\"submitting\",\"total\":2");
        assertThat(api.get("/v1/batches/b/jobs").body()).contains("409", "still submitting");
        assertThat(api.post("/v1/batches?batch=b", PlainKafka.QUICK_JOB.repeat(3))
                        .body())
                .contains("\"running\",\"total\":3");

        try (Socket waiting = api.raw("GET /v1/batches/b/results HTTP/1.1\nHost: localhost\n\n")) {
            assertThat(ApiClient.statusLine(waiting)).contains("200");
            assertThat(api.get("/v1/batches/b/results?wait=false").statusCode()).isEqualTo(429);
        }
        PlainKafka.until(() -> api.get("/v1/batches/b/results?wait=false").statusCode() == 200);

        deleteAll(jobTopicOf("b"));
        assertThatThrownBy(() -> api.get("/v1/batches/b/results"))
                .as("a stream that can't be whole")
                .isInstanceOf(IOException.class);
    }

    @Test
    void aStreamOutlastsTheIdleTimeoutWhileASearchRuns() throws Exception {
        startWorker(1);
        ApiClient api = serve(null, 1);
        api.post("/v1/batches?batch=b", PlainKafka.slowJob(3000));
        assertThat(api.get("/v1/batches/b/results?output=answers").body()).startsWith("<=");
    }

    @Test
    void thirtyTwoClientsEachGetExactlyTheirOwnResultsFromASmallHeap() throws Exception {
        startWorker(1);
        ApiClient api = new ApiClient(sandbox.env("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1")
                .puzzleq("ingest", "--port", "0")
                .awaitErr("serving at (\\S+)\n")
                .group(1));
        List<Callable<Void>> clients = IntStream.range(0, 32)
                .<Callable<Void>>mapToObj(client -> () -> {
                    List<String> ids = IntStream.range(0, 500)
                            .mapToObj(job -> client + "-" + job)
                            .toList();
                    String jobs = ids.stream()
                            .map(id -> "{\"id\":\"" + id + "\",\"kind\":\"donut\",\"grid\":\"0\"}\n")
                            .collect(Collectors.joining());
                    String location = api.post("/v1/batches", jobs)
                            .headers()
                            .firstValue("Location")
                            .orElseThrow();
                    assertThat(api.get(location + "/results")
                                    .body()
                                    .lines()
                                    .map(line -> PlainKafka.json(line).get("id").asText())
                                    .toList())
                            .isEqualTo(ids);
                    return null;
                })
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(clients.size());
        try {
            for (Future<Void> client : pool.invokeAll(clients)) {
                client.get();
            }
        } finally {
            pool.shutdownNow();
        }
    }

    @Test
    void headGivesTheStatusOfGetAndNoParameterIsLostOrCutShort() throws Exception {
        startWorker(1);
        ApiClient api = serve();
        api.post(
                "/v1/batches?batch=b&kind=donut&wrap=none",
                "010\n111\n010\n",
                "Content-Type",
                "application/octet-stream; charset=binary");
        assertThat(api.get("/v1/batches/b/results?output=answers").body()).isEqualTo("4\n");
        for (String route :
                routes().stream().filter(route -> route.startsWith("GET")).toList()) {
            for (String name : List.of("b", "none", "b?wait=maybe")) {
                String path = route.substring(4).replaceAll("\\{\\w+}(.*)", name.replaceFirst("\\?|$", "\\$1$0"));
                assertThat(api.send("HEAD", path, new byte[0]).statusCode())
                        .as(path)
                        .isEqualTo(api.get(path).statusCode());
            }
        }
        submit("endless", PlainKafka.slowJob(600_000));
        assertThat(api.send("HEAD", "/v1/batches/endless/results", new byte[0]).statusCode())
                .isEqualTo(200);

        String onlyItself = IntStream.range(0, 100)
                .mapToObj(cell -> "0".repeat(cell) + "1" + "0".repeat(99 - cell))
                .collect(Collectors.joining("%7C"));
        String solve = "/v1/solve?kind=lights-out&output=answers&toggles=";
        assertThat(api.post(solve + onlyItself, "1111111111\n".repeat(10)).body())
                .isEqualTo("100\n");
        try (Socket socket = api.raw("POST " + solve + "0".repeat(129 << 10) + " HTTP/1.1\nHost: localhost\n\n")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 414")
                    .contains("128 KiB", "in the job itself");
        }
    }
}

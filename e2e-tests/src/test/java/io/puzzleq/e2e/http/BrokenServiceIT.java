package io.puzzleq.e2e.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what clients see when the service is killed during their requests. It needs python3 and nginx. */
@Tag("faults")
class BrokenServiceIT extends SharedKafkaFixture {
    private int port;
    private ChildProcess service;

    private void restartService() throws Exception {
        if (service == null) {
            port = Sandbox.freePort();
        } else {
            service.close();
        }
        service = sandbox.puzzleq("ingest", "--port", "" + port, "--max-streams", "1");
        service.awaitErr("serving at");
    }

    private static String example(String name) {
        return Sandbox.DISTRIBUTION.resolve("examples/clients/" + name).toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"python3 client.py", "java Client.java"})
    void anExampleClientPrintsEachResultOnce(String command) throws Exception {
        int quick = 200_000;
        String jobs = sandbox.write(
                "jobs", PlainKafka.QUICK_JOB.repeat(quick) + PlainKafka.slowJob(600_000) + PlainKafka.QUICK_JOB);
        cluster();
        restartService();
        ChildProcess client;
        try (ByteLimitProxy proxy = new ByteLimitProxy(port, 3 << 20)) {
            client = sandbox.start(List.of(
                    command.split(" ")[0],
                    example(command.split(" ")[1]),
                    "http://127.0.0.1:" + proxy.port(),
                    jobs,
                    "b"));
            PlainKafka.until(() -> !batches().list(BatchListQuery.ALL).isEmpty()
                    && batches().status("b").total() > 1000);
            restartService();
            assertThat(batches().status("b").state()).isEqualTo(BatchStatus.State.SUBMITTING);
            try (Socket onlyStream = new ApiClient("http://127.0.0.1:" + port)
                    .raw("GET /v1/batches/b/results HTTP/1.1\nHost: localhost\n\n")) {
                assertThat(ApiClient.statusLine(onlyStream)).startsWith("HTTP/1.1 200");
                proxy.removeLimit();
                client.awaitErr("\\b429\\b");
            }
            startWorker(1);
            PlainKafka.until(() -> client.out().contains("\"index\":" + (quick - 1) + ","));
            restartService();
            batches().cancel("b");
            client.expect(0);
        }
        assertThat(client.out()
                        .lines()
                        .map(line -> PlainKafka.json(line).get("index").asInt())
                        .toList())
                .isEqualTo(IntStream.range(0, quick + 2).boxed().toList());
        assertThat(batches().status("b").finished()).isEqualTo(quick + 2);
    }

    private ChildProcess curl(int proxyPort, String path, String... flags) throws IOException {
        return sandbox.start(
                Stream.concat(Stream.of("curl", "-fsSN", "http://127.0.0.1:" + proxyPort + path), Stream.of(flags))
                        .toList());
    }

    @Test
    void aTruncatedStreamFailsThroughNginxWithHttp11AndHttp10() throws Exception {
        restartService();
        startWorker(1);
        int http11Port = Sandbox.freePort();
        int http10Port = Sandbox.freePort();
        String shippedConfig = Files.readString(Path.of("../deploy/nginx.conf")).replace(":8080", ":" + port);
        String tempPaths = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(use -> use + "_temp_path tmp;")
                .collect(Collectors.joining());
        sandbox.start(List.of(
                "nginx",
                "-p",
                sandbox.path("").toString(),
                "-e",
                "stderr",
                "-c",
                sandbox.write(
                        "nginx.conf",
                        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; " + tempPaths
                                + "\n" + shippedConfig.replace(":8000", ":" + http11Port)
                                + shippedConfig
                                        .replace(":8000", ":" + http10Port)
                                        .replace("version 1.1", "version 1.0") + "}")));
        PlainKafka.until(() -> curl(http11Port, "/healthz").exit() == 0);

        String jobs = "@" + sandbox.write("jobs", PlainKafka.QUICK_JOB.repeat(40_000) + PlainKafka.slowJob(600_000));
        curl(http11Port, "/v1/batches?batch=b", "--data-binary", jobs, "-H", "Origin: http://127.0.0.1:" + http11Port)
                .expect(0);
        assertThat(curl(http10Port, "/v1/batches/b/results?limit=40000")
                        .expect(0)
                        .out())
                .hasLineCount(40_000);

        for (int proxyPort : new int[] {http11Port, http10Port}) {
            PlainKafka.until(() -> PlainKafka.metric(port, "puzzleq_http_streams") == 0);
            ChildProcess stream = curl(proxyPort, "/v1/batches/b/results");
            PlainKafka.until(() -> proxyPort == http11Port
                    ? stream.out().contains("\"index\":39999")
                    : PlainKafka.metric(port, "puzzleq_http_streams") == 1);
            restartService();
            // curl exits with 18 for a truncated reply, and with 22 for an error status.
            assertThat(stream.exit()).as(stream.err()).isEqualTo(proxyPort == http11Port ? 18 : 22);
        }

        batches().cancel("b");
        awaitEnd("b");
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteRecords(Map.of(new TopicPartition(topics.results(), 0), RecordsToDelete.beforeOffset(5)))
                    .all()
                    .get();
        }
        assertThat(curl(http10Port, "/v1/batches/b/results?wait=false")
                        .expect(18)
                        .out())
                .contains("\"index\":39999");
    }
}

package io.puzzleq.e2e.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.ingest.status.BatchListQuery;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks a real service's limits on its disk, and what SIGTERM does to its requests. */
@Tag("slow")
class StoppingServiceIT extends SharedKafkaFixture {
    private static final String CHUNK =
            Integer.toHexString(PlainKafka.QUICK_JOB.length()) + "\r\n" + PlainKafka.QUICK_JOB + "\r\n";

    private Socket startUpload(ApiClient api, String query) throws IOException {
        Socket socket = api.raw("POST /v1/batches" + query
                + " HTTP/1.1\nHost: 127.0.0.1\nConnection: close\nTransfer-Encoding: chunked\n\n");
        socket.getOutputStream().write(CHUNK.repeat(3).getBytes(UTF_8));
        return socket;
    }

    private static String response(Socket socket) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next = socket.getInputStream().read();
                next >= 0 && next != '}';
                next = socket.getInputStream().read()) {
            text.append((char) next);
        }
        return text.toString();
    }

    @Test
    void uploadsFinishOrSayHowToResume() throws Exception {
        ChildProcess service = sandbox.puzzleq("ingest", "--port", "0", "--drain-seconds", "4");
        ApiClient api = new ApiClient(service.awaitErr("serving at (\\S+)\n").group(1));
        try (Socket finishing = startUpload(api, "?batch=finishing");
                Socket endless = startUpload(api, "")) {
            PlainKafka.until(() -> batches().list(BatchListQuery.ALL).stream()
                            .filter(batch -> batch.total() == 3)
                            .count()
                    == 2);
            service.signal("TERM");
            PlainKafka.until(() -> api.get("/readyz").statusCode() == 503);
            assertThat(api.post("/v1/batches", PlainKafka.QUICK_JOB).body()).contains("503", "stopping");

            finishing.getOutputStream().write((CHUNK + "0\r\n\r\n").getBytes(UTF_8));
            assertThat(response(finishing)).contains("202 Accepted", "\"total\":4");

            String refusal = response(endless);
            assertThat(refusal).startsWith("HTTP/1.1 503");
            String batch = refusal.replaceFirst("(?s).*\"batch\":\"([^\"]+)\".*", "$1");
            submit(batch, PlainKafka.QUICK_JOB.repeat(5));
            assertThat(batches().status(batch).total()).isEqualTo(5);
        }
        service.expect(0);
    }

    @Test
    void temporaryFilesStayWithinTheirLimitAndGiveTheirRoomBack() throws Exception {
        startWorker(1);
        submit("large", PlainKafka.QUICK_JOB.repeat(2000));
        submit("small", PlainKafka.QUICK_JOB.repeat(500));
        awaitEnd("large");
        ChildProcess service = sandbox.puzzleq("ingest", "--port", "0", "--max-temp", "100Ki");
        ApiClient api = new ApiClient(service.awaitErr("serving at (\\S+)\n").group(1));

        // An answer in HTTP/1.0 waits in a temporary file.
        for (String batch : List.of("small", "large", "small", "small", "small")) {
            try (Socket socket = api.raw("GET /v1/batches/" + batch + "/results HTTP/1.0\nHost: 127.0.0.1\n\n")) {
                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8)
                                .lines()
                                .findFirst()
                                .orElseThrow())
                        .contains(batch.equals("small") ? "200" : "503");
            }
        }
        assertThat(service.err()).contains("past their limit of 102,400 bytes");
    }
}

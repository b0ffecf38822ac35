package io.puzzleq.e2e.support;

import io.puzzleq.ingest.http.HttpSettings;
import io.puzzleq.ingest.http.IngestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Runs the HTTP service in the test's own process. */
public abstract class HttpServiceFixture extends SharedKafkaFixture {
    public final List<IngestServer> servers = new ArrayList<>();

    public Path tokensFile;

    public ApiClient serve() throws Exception {
        return serve(null, 4);
    }

    public ApiClient serve(String token, int slots) throws Exception {
        servers.add(new IngestServer(
                sandbox.settings(),
                new HttpSettings(
                        "127.0.0.1",
                        0,
                        token,
                        tokensFile,
                        false,
                        List.of(),
                        1 << 20,
                        slots,
                        slots,
                        Duration.ofSeconds(2),
                        1,
                        Duration.ofSeconds(5),
                        Duration.ofSeconds(1))));
        return new ApiClient(servers.get(servers.size() - 1).url());
    }

    public List<String> routes() {
        return servers.get(0).routes();
    }

    @AfterEach
    void stopServers() {
        servers.forEach(IngestServer::close);
    }
}

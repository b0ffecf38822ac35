package io.puzzleq.e2e.http;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;

/** Opens the page of an {@code ingest} process in Chromium. A test starts its workers as processes of their own. */
abstract class PageFixture extends SharedKafkaFixture {
    Browser page;

    void openPage() throws Exception {
        page = Browser.chromium(sandbox);
        int port = Sandbox.freePort();
        sandbox.puzzleq("ingest", "--port", "" + port).awaitErr("serving at");
        page.driver.get("http://127.0.0.1:" + port);
    }

    String downloaded(String name) throws IOException {
        Path file = sandbox.path("downloads").resolve(name);
        PlainKafka.until(() -> Files.exists(file) && Files.size(file) > 0);
        return Files.readString(file);
    }

    @AfterEach
    void closePage() {
        if (page != null) {
            page.close();
        }
    }
}

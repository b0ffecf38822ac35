package io.puzzleq.e2e.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Tests the page when uploads fail, and when the service or Kafka is unavailable. */
@Tag("faults")
class PageFaultsIT {
    private final Sandbox sandbox =
            new Sandbox().env("PUZZLEQ_PARTITIONS", "2").env("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    private ChildProcess broker;
    private ChildProcess service;
    private Browser page;
    private int port;

    @BeforeEach
    void start() throws Exception {
        page = Browser.chromium(sandbox);
        broker = sandbox.broker(0);
        port = Sandbox.freePort();
        serve();
        page.driver.get("http://127.0.0.1:" + port);
        page.awaitText("main", "None yet");
    }

    private void serve() throws Exception {
        service = sandbox.puzzleq("ingest", "--port", "" + port);
        service.awaitErr("serving at");
    }

    @AfterEach
    void stop() throws IOException {
        if (page != null) {
            page.close();
        }
        sandbox.close();
    }

    private void limitUploads(int bytesPerSecond) {
        page.devTools("Network.enable", Map.of());
        page.devTools(
                "Network.emulateNetworkConditions",
                Map.of("offline", false, "latency", 0, "downloadThroughput", -1, "uploadThroughput", bytesPerSecond));
    }

    @Test
    void everyUploadShowsItsOutcomeAndAnInterruptedOneResumes() throws Exception {
        page.type(
                "#files",
                String.join(
                        "\n",
                        sandbox.write("a.jsonl", PlainKafka.QUICK_JOB),
                        sandbox.write("b.pdf", "%PDF-1.7\0".repeat(4 << 20)),
                        sandbox.write("c.txt", "01\n10\n"),
                        sandbox.write("d.txt", "\n"),
                        sandbox.write("e.jsonl", PlainKafka.QUICK_JOB.repeat(2))));
        page.click("#submit");
        page.awaitText(
                "#uploads",
                "a.jsonl: 1 job submitted",
                "b.pdf: these bytes are not UTF-8",
                "set “Kind”",
                "d.txt: it is empty",
                "e.jsonl: 2 jobs submitted");
        page.type("#text", "01\n10");
        page.choose("#upload-kind", "donut");
        page.click("#submit");
        page.awaitText("main", "pasted text", "waiting for a worker", "no worker is running");
        page.driver.navigate().back();

        String many = sandbox.write("many.jsonl", PlainKafka.QUICK_JOB.repeat(100_000));
        limitUploads(200_000);
        page.type("#files", many);
        page.type("#batch-id", "many", Keys.ENTER);
        page.awaitText("[data-batch=many]", "uploading", "of 3.2 MB");
        assertThat(page.driver.executeScript("return dispatchEvent(new Event('beforeunload', {cancelable: true}))"))
                .as("whether the user may leave without a warning")
                .isEqualTo(false);
        page.driver.navigate().refresh();
        page.awaitText("[data-batch=many]", "The upload broke off", "Resume", "Cancel");
        page.checkLayoutAndAccessibility("broken");
        limitUploads(-1);
        page.type("[data-batch=many] .resume-file", many);
        page.awaitText("[data-batch=many]", "running", "0 of 100,000 jobs");

        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(sandbox.path("whole.gz")))) {
            Files.copy(Path.of(many), out);
        }
        Files.write(sandbox.path("cut.gz"), Arrays.copyOf(Files.readAllBytes(sandbox.path("whole.gz")), 2000));
        page.type("#files", sandbox.path("cut.gz").toString());
        page.type("#batch-id", "cut", Keys.ENTER);
        page.awaitText("#uploads", "cut.gz: the body broke off, or its gzip is damaged");
        page.awaitText("[data-batch=cut]", "The upload broke off");
        page.click("[data-batch=cut] .cancel");
        page.awaitText("[data-batch=cut]", "cancelling");
    }

    @Test
    void anOutageShowsOneBannerAndItsMessagesClearAfterwards() throws Exception {
        page.click("nav a[href='#/try']");
        service.signal("STOP");
        page.click(".solve");
        page.awaitText("#banner", "The service can’t be reached");
        page.awaitText(".answer", "can’t be reached");
        service.signal("CONT");
        page.awaitNoText("body", "can’t");

        broker.signal("STOP");
        page.awaitText("#banner", "can’t reach Kafka");
        page.click(".solve");
        page.awaitText(".answer", "5 regions");
        broker.signal("CONT");
        page.awaitNoText("body", "can’t");

        page.click("nav a[href='#/']");
        service.close();
        page.type("#files", sandbox.write("a.jsonl", PlainKafka.QUICK_JOB));
        page.click("#submit");
        page.awaitText("body", "The service can’t be reached", "a.jsonl has not arrived whole");
        page.checkLayoutAndAccessibility("away");
        serve();
        page.awaitNoText("body", "can’t");
        page.click("#uploads .retry");
        page.awaitText("main", "a.jsonl: 1 job submitted", "0 of 1 job");
    }
}

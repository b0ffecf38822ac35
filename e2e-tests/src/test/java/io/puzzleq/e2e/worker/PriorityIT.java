package io.puzzleq.e2e.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.status.BatchActivity;
import io.puzzleq.kafka.status.WaitingFor;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PriorityIT extends HttpServiceFixture {
    private static final String ENDLESS = PlainKafka.slowJob(3_600_000);

    private WaitingFor waitingFor;

    private WaitingFor awaitCause(String batch, WaitingFor.Cause cause) {
        PlainKafka.until(() -> {
            waitingFor = batches().status(batch).activity().waitingFor();
            return waitingFor != null && waitingFor.cause() == cause;
        });
        return waitingFor;
    }

    private long timeUsedMs(String batch) {
        return batches().status(batch).activity().running().stream()
                .filter(job -> job.progress() != null)
                .mapToLong(job -> job.progress().timeUsedMs())
                .sum();
    }

    @Test
    void smallAndUrgentBatchesPassEndlessSearchesAndTheOthersSayWhyTheyWait() throws Exception {
        ApiClient api = serve();
        submit("first", ENDLESS.repeat(2));
        assertThat(api.get("/v1/batches/first").body())
                .contains("\"priority\":\"normal\"", "\"waitingFor\":{\"cause\":\"no-worker\"");
        startWorker(1);
        PlainKafka.until(() -> timeUsedMs("first") > 0);
        for (String batch : List.of("b", "c", "d", "e")) {
            submit(batch, ENDLESS.repeat(batch.equals("e") ? 1 : 3));
        }

        submit("small", PlainKafka.slowJob(100).repeat(4));
        assertThat(awaitEnd("small").ok()).isEqualTo(4);
        // Its one search is estimated at an hour, and soon finds that the board needs one press.
        String plus = "{\"kind\":\"lights-out\",\"timeLimitMs\":3600000,\"grid\":\"11" + "0".repeat(157) + "|1"
                + "0".repeat(158) + ("|" + "0".repeat(159)).repeat(157) + "\"}";
        assertThat(api.post("/v1/batches?batch=urgent&priority=high", plus).body())
                .contains("\"priority\":\"high\"");
        assertThat(awaitEnd("urgent").ok()).isOne();

        assertThat(awaitCause("e", WaitingFor.Cause.OTHER_BATCHES).batches()).containsExactly("first");
        PlainKafka.until(() -> api.get("/v1/batches").body().contains("batch first is ahead"));
        long before = timeUsedMs("first");
        PlainKafka.until(() -> timeUsedMs("first") > before);
        PlainKafka.until(
                () -> api.get("/metrics").body().contains("puzzleq_priority_jobs_unfinished{priority=\"normal\"} 12"));
        assertThat(api.post("/v1/batches?priority=urgent", plus).body()).contains("400", "high, normal or low");
    }

    @Test
    void aCancelReachesASearchThatIsHeld() throws Exception {
        startWorker(1);
        submit("low", ENDLESS, SubmitOptions.of(Priority.LOW));
        PlainKafka.until(() -> timeUsedMs("low") > 0);
        submit("high", ENDLESS.repeat(2), SubmitOptions.of(Priority.HIGH));
        PlainKafka.until(
                () -> batches().status("low").activity().running().stream().anyMatch(BatchActivity.RunningJob::held));
        assertThat(awaitCause("low", WaitingFor.Cause.OTHER_BATCHES).message()).isEqualTo("batch high is ahead");

        batches().cancel("low");
        assertThat(awaitEnd("low").cancelled()).isOne();
        assertThat(PlainKafka.text(
                        PlainKafka.records(sandbox, topics.results()).get(0).value()))
                .contains("\"best\":");
    }

    @Test
    void aRerunIsANewBatchWithItsOwnPriority() throws Exception {
        ApiClient api = serve();
        startWorker(1);
        submit("b", PlainKafka.QUICK_JOB + PlainKafka.allOn(65, 1));
        assertThat(awaitEnd("b").detail().unproven()).isOne();

        assertThat(command(
                                "rerun",
                                "b",
                                "--only",
                                "unproven",
                                "--time-limit-ms",
                                "60000",
                                "--priority",
                                "low",
                                "--batch",
                                "again",
                                "--wait",
                                "--output",
                                "answers")
                        .expect(0)
                        .out())
                .isEqualTo("1867\n");
        assertThat(api.get("/v1/batches/again").body()).contains("\"priority\":\"low\"", "\"inputs\":[\"batch b\"]");
        assertThat(api.post("/v1/batches/b/rerun?batch=all&priority=high", "").body())
                .contains("\"total\":2", "\"priority\":\"high\"");
        assertThat(api.post("/v1/batches/b/rerun?only=failed", "").body())
                .contains("400", "no job of batch b is selected");
        assertThat(api.post("/v1/batches/none/rerun", "").statusCode()).isEqualTo(404);
    }

    @Test
    @Tag("slow")
    void aBrokenSubmitSaysSoAndResumesUnderAnotherPriority() throws Exception {
        startWorker(1);
        try (ChildProcess submit = sandbox.puzzleq("submit", "--batch", "b", "--priority", "low")) {
            submit.stdin().write(PlainKafka.QUICK_JOB.repeat(3).getBytes(UTF_8));
            submit.stdin().flush();
            PlainKafka.until(() -> !submit.out().isEmpty());
            awaitCause("b", WaitingFor.Cause.SUBMIT);
        }
        submit("b", PlainKafka.QUICK_JOB.repeat(5), SubmitOptions.of(Priority.HIGH));
        assertThat(awaitEnd("b").detail().priority()).isEqualTo(Priority.HIGH);
        assertThat(PlainKafka.records(sandbox, topics.results())).hasSize(5);
    }

    @Test
    @Tag("faults")
    void anUrgentJobGetsTheMemoryOfOneThatGoesOnLater() throws Exception {
        // Each of these samples takes more than half of the memory for slow jobs, and the long one needs half an hour.
        String sample = "{\"kind\":\"volume\",\"detail\":true,\"random\":{\"size\":110,\"count\":%d}}\n";
        sandbox.env("JAVA_OPTS", "-Xmx96m");
        ChildProcess worker = sandbox.worker("--threads", "2");
        submit("hungry", sample.formatted(60_000).repeat(2));
        worker.awaitErr("of batch hungry is waiting for memory");
        PlainKafka.until(() -> timeUsedMs("hungry") > 0);
        long before = timeUsedMs("hungry");

        submit("urgent", sample.formatted(100), SubmitOptions.of(Priority.HIGH));
        assertThat(awaitEnd("urgent").ok()).isOne();
        assertThat(batches().status("hungry").finished()).isZero();
        PlainKafka.until(() -> timeUsedMs("hungry") > before);
    }
}

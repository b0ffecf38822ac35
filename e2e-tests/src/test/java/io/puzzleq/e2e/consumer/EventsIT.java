package io.puzzleq.e2e.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.EventChecker;
import io.puzzleq.e2e.support.HttpServiceFixture;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class EventsIT extends HttpServiceFixture {
    private static final String PARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    @Test
    void eachBatchGetsEachEventOnceWhicheverWorkerIsInCharge() throws Exception {
        startWorker(1);
        submit("done", PlainKafka.QUICK_JOB + "{\n" + PlainKafka.slowJob(1200));
        EventChecker.awaitEnded(sandbox, "done");
        assertThat(PlainKafka.records(sandbox, topics.results())).hasSize(3);
        stopWorkers();

        submit("done", PlainKafka.QUICK_JOB + "{\n" + PlainKafka.slowJob(1200));
        batches().cancel("done");
        submit("cancelled", PlainKafka.slowJob(600_000));
        batches().cancel("cancelled");
        batches().cancel("cancelled");
        assertThat(EventChecker.typesOf(sandbox, "cancelled")).containsExactly("submitted", "cancelled");
        startWorker(1);
        EventChecker.check(sandbox, awaitEnd("cancelled"));
        EventChecker.check(sandbox, awaitEnd("done"));

        batches().delete("done");
        submit("last", PlainKafka.QUICK_JOB);
        EventChecker.awaitEnded(sandbox, "last");
        assertThat(EventChecker.typesOf(sandbox, "done")).containsExactly("submitted", "ended", "deleted");
        assertThat(EventChecker.eventsOf(sandbox, "done").get(1).toString())
                .matches("\\{\"v\":1,\"event\":\"ended\",\"batch\":\"done\",\"time\":\"[-0-9T:.]+Z\","
                        + "\"state\":\"done\",\"total\":3,\"ok\":2,\"invalid\":1,\"failed\":0,\"cancelled\":0}");
    }

    /** Only a batch with nothing left to solve can end while no worker runs. */
    @Test
    void aBatchThatIsDeletedBeforeAnyWorkerSawItEndStillGetsItsEnded() throws Exception {
        startWorker(1);
        InputStream breaksOff = new InputStream() {
            @Override
            public int read() throws IOException {
                PlainKafka.until(
                        () -> PlainKafka.records(sandbox, topics.results()).size() == 3);
                throw new IOException("the input breaks off");
            }
        };
        InputStream jobs = new SequenceInputStream(
                new ByteArrayInputStream(PlainKafka.QUICK_JOB.repeat(3).getBytes(UTF_8)), breaksOff);
        assertThatThrownBy(
                        () -> batches().submit("b", JobReaders.open("-", jobs, ReadOptions.NONE), BatchListener.NONE))
                .hasMessageContaining("breaks off");
        stopWorkers();
        assertThat(batches().cancel("b").state()).isEqualTo(BatchStatus.State.CANCELLED);
        batches().delete("b");

        startWorker(1);
        assertThat(EventChecker.awaitEnded(sandbox, "b").toString())
                .contains("\"state\":\"cancelled\",\"total\":3,\"ok\":3");
        assertThat(EventChecker.typesOf(sandbox, "b")).containsExactly("submitted", "cancelled", "deleted", "ended");
    }

    @Test
    void aTraceReachesJobsResultsAndEventsUnlessItIsMalformed() throws Exception {
        startWorker(1);
        ApiClient api = serve();
        String jobs = PlainKafka.QUICK_JOB + "{\n" + PlainKafka.slowJob(1200);
        api.post("/v1/batches?batch=traced", jobs, "traceparent", PARENT, "tracestate", "a=1", "tracestate", "b=2");
        api.post("/v1/batches?batch=plain", jobs, "traceparent", PARENT.toUpperCase(Locale.ROOT), "tracestate", "a=1");
        EventChecker.awaitEnded(sandbox, "traced");
        EventChecker.awaitEnded(sandbox, "plain");
        for (String topic : List.of(jobTopicOf("traced"), topics.results(), topics.events())) {
            assertThat(PlainKafka.records(sandbox, topic)).hasSizeGreaterThan(2).allSatisfy(record -> {
                boolean isTraced = PlainKafka.text(record.key()).startsWith("traced/");
                assertThat(JobHeaders.text(record.headers(), "traceparent")).isEqualTo(isTraced ? PARENT : null);
                assertThat(JobHeaders.text(record.headers(), "tracestate")).isEqualTo(isTraced ? "a=1,b=2" : null);
            });
        }
    }
}

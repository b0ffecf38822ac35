package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.e2e.support.WorkerFleet;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.kafka.status.BatchStatus;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Tests a running deployment against deleted topics, rewound offsets, bad settings, signals and jobs that crash
 * workers.
 */
@Tag("faults")
class OperatorFaultsIT extends SharedKafkaFixture {
    private void deleteTopics() throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteTopics(cluster().deployment().existing().keySet()).all().get();
        }
        PlainKafka.until(() -> cluster().deployment().existing().isEmpty());
    }

    private static int probe(int port, String path) throws Exception {
        return PlainKafka.get("http://127.0.0.1:" + port + path).statusCode();
    }

    @Test
    void nothingOfDeletedTopicsCarriesOverToNewOnes() throws Exception {
        int port = Sandbox.freePort();
        sandbox.env("PUZZLEQ_PARTITIONS", "1");
        ChildProcess worker = sandbox.worker("--threads", "1", "--metrics-port", Integer.toString(port));
        ApiClient api = new ApiClient(sandbox.puzzleq("ingest", "--port", "0")
                .awaitErr("serving at (\\S+)\n")
                .group(1));
        submit("b", PlainKafka.QUICK_JOB.repeat(10) + PlainKafka.slowJob(3_600_000));
        batches().cancel("b");
        awaitEnd("b");
        assertThat(api.get("/v1/batches/b").body()).contains("\"state\":\"cancelled\"");
        worker.signal("STOP");
        deleteTopics();
        sandbox.puzzleq("submit", "--batch", "b", sandbox.write("jobs", PlainKafka.QUICK_JOB.repeat(100)))
                .expect(0);
        worker.signal("CONT");
        assertThat(api.get("/v1/batches/b/results?output=answers").body()).isEqualTo("2\n".repeat(100));
        assertThat(PlainKafka.records(sandbox, topics.results())).hasSize(100);
        worker.awaitErr("topics were deleted");

        PlainKafka.until(() -> probe(port, "/readyz") == 200);
        ChildProcess waiting =
                sandbox.puzzleq("submit", "--wait", sandbox.write("endless", PlainKafka.slowJob(3_600_000)));
        PlainKafka.until(() -> api.get("/v1/batches").body().contains("\"state\":\"running\""));
        deleteTopics();
        assertThat(probe(port, "/readyz")).isEqualTo(503);
        assertThat(probe(port, "/healthz")).isEqualTo(200);
        sandbox.puzzleq("setup").expect(0);
        assertThat(waiting.expect(3).err()).contains("was deleted while it was in use");
        PlainKafka.until(() -> probe(port, "/readyz") == 200);
    }

    @Test
    void anExpiredBatchStaysExpiredWhileOtherSlowJobsWait() throws Exception {
        submit("lost", PlainKafka.QUICK_JOB.repeat(10));
        deleteAll(jobTopicOf("lost"));
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            producer.send(new ProducerRecord<>(jobTopicOf("lost") + ".slow", PlainKafka.slowJob(3_600_000)))
                    .get();
        }
        assertThat(batches().status("lost").state()).isEqualTo(BatchStatus.State.EXPIRED);
        int port = Sandbox.freePort();
        sandbox.worker("--threads", "2", "--metrics-port", Integer.toString(port));
        submit("slow", PlainKafka.slowJob(3_600_000));
        PlainKafka.until(() ->
                batches().workers().stream().anyMatch(worker -> worker.running().size() == 2));
        assertThat(batches().list(BatchListQuery.ALL))
                .extracting(BatchStatus::state)
                .containsExactly(BatchStatus.State.RUNNING, BatchStatus.State.EXPIRED);
        assertThat(batches().cancel("lost").state()).isEqualTo(BatchStatus.State.EXPIRED);
        PlainKafka.until(() -> PlainKafka.get("http://127.0.0.1:" + port + "/metrics")
                .body()
                .contains("puzzleq_lag{lane=\"fast\"} 0.0\n"));
    }

    @Test
    void aBatchExpiresOnlyWhenItsOwnTopicsAreDeleted() throws Exception {
        ChildProcess worker = sandbox.worker("--threads", "1");
        for (String batch : List.of("first", "second", "third")) {
            submit(batch, PlainKafka.slowJob(3_600_000));
        }
        PlainKafka.until(() -> batches().workers().stream().anyMatch(it -> it.waiting() == 2));
        worker.signal("TERM").expect(0);
        List<String> lost = List.of(topics.slowJobs(0), topics.jobs(1), topics.slowJobs(1));
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.deleteTopics(lost).all().get();
        }
        PlainKafka.until(() -> lost.stream().noneMatch(cluster().deployment()::has));
        assertThat(batches().status("third").state()).isEqualTo(BatchStatus.State.RUNNING);
        assertThat(sandbox.puzzleq("setup").expect(0).out()).contains("4 queues");
        assertThat(batches().list(BatchListQuery.ALL))
                .extracting(status -> status.batch() + " " + status.state())
                .containsExactly("third running", "second expired", "first expired");
    }

    @Test
    void rewoundOffsetsAreNotTakenForDeletedRecords() throws Exception {
        sandbox.env("PUZZLEQ_PARTITIONS", "1");
        ChildProcess worker = sandbox.worker("--threads", "1");
        submit("b", PlainKafka.QUICK_JOB.repeat(10));
        awaitEnd("b");
        worker.signal("TERM").expect(0);
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.alterConsumerGroupOffsets(
                            topics.fastGroup(),
                            Map.of(new TopicPartition(jobTopicOf("b"), 0), new OffsetAndMetadata(0)))
                    .all()
                    .get();
        }
        worker = sandbox.worker("--threads", "1");
        PlainKafka.until(() -> PlainKafka.records(sandbox, topics.results()).size() == 20);
        ChildProcess results = sandbox.puzzleq("results", "b", "--no-wait").expect(0);
        assertThat(results.out()).hasLineCount(10);
        assertThat(results.err() + worker.err()).doesNotContain("deleted");
    }

    @Test
    void aJobThatRunsWorkersOutOfMemoryFailsAfterThreeCrashedAttempts() throws Exception {
        String crashingJob = sandbox.puzzleq("generate", "--kind", "donut", "--size", "2048x2048", "--labels")
                .expect(0)
                .out();
        submit(
                "b",
                PlainKafka.QUICK_JOB.repeat(50)
                        + crashingJob
                        + PlainKafka.slowJob(300).repeat(3)
                        + PlainKafka.QUICK_JOB.repeat(50));
        sandbox.env("JAVA_OPTS", "-Xmx64m -XX:+ExitOnOutOfMemoryError")
                .env("PUZZLEQ_COMMAND_CONFIG", sandbox.write("short.properties", WorkerFleet.SHORT_TIMEOUTS));
        for (int attempt = 0; attempt < 3; attempt++) {
            ChildProcess crashed = sandbox.puzzleq("worker", "--threads", "2");
            assertThat(crashed.exit()).isNotZero();
            assertThat(crashed.out() + crashed.err()).contains("OutOfMemoryError");
        }
        ChildProcess survivor = sandbox.worker("--threads", "2");
        assertThat(awaitEnd("b")).matches(status -> status.ok() == 103 && status.failed() == 1);
        survivor.awaitErr("job 50 of batch b has failed: workers died three times");
        List<String> deadLetters = new ArrayList<>();
        batches().deadLetters("b", (job, place, reason) -> deadLetters.add(PlainKafka.text(job)));
        assertThat(deadLetters).singleElement().asString().contains("\"rows\":2048");
    }

    @Test
    void aLaneThatCannotWriteTurnsUnhealthyAndRecovers() throws Exception {
        int port = Sandbox.freePort();
        cluster();
        setCleanupPolicyOfResults("compact"); // A compacted topic refuses a record with no key.
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            producer.send(new ProducerRecord<>(topics.jobs(), PlainKafka.QUICK_JOB))
                    .get();
        }
        sandbox.worker("--threads", "1", "--metrics-port", Integer.toString(port));
        PlainKafka.until(() -> probe(port, "/healthz") == 503);
        setCleanupPolicyOfResults("delete");
        PlainKafka.until(() -> probe(port, "/healthz") == 200);
        assertThat(PlainKafka.records(sandbox, topics.results())).hasSize(1);
    }

    private void setCleanupPolicyOfResults(String policy) throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            admin.incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.TOPIC, topics.results()),
                            List.of(new AlterConfigOp(
                                    new ConfigEntry("cleanup.policy", policy), AlterConfigOp.OpType.SET))))
                    .all()
                    .get();
        }
    }

    /** The log of loaded classes shows when the JVM has started to parse the command line. */
    @Test
    void aServerExitsWithZeroOnASignalDuringStartUp() throws Exception {
        for (String command :
                List.of("worker", "ingest --port 0", "broker --port 0 --data-dir data", "run --serve --port 0")) {
            String log = command.split(" ")[0] + ".classes";
            ChildProcess server =
                    sandbox.env("JAVA_OPTS", "-Xlog:class+load:file=" + log).puzzleq(command.split(" "));
            while (!Files.exists(sandbox.path(log))
                    || !Files.readString(sandbox.path(log)).contains("picocli.CommandLine$Model")) {
                assertThat(server.isAlive()).as(server::err).isTrue();
                Thread.sleep(2);
            }
            server.signal("TERM").expect(0);
        }
    }
}

package io.puzzleq.e2e.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.status.BatchStatus;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SchedulingIT extends SharedKafkaFixture {
    private static final String ENDLESS = PlainKafka.slowJob(3_600_000);

    private List<Integer> runningByWorker() {
        return batches().workers().stream()
                .map(worker -> worker.running().size())
                .sorted()
                .toList();
    }

    @Test
    @Tag("faults")
    void everyThreadWorksWhateverThePartitionsAndAllOfItShows() throws Exception {
        int[] ports = {Sandbox.freePort(), Sandbox.freePort()};
        sandbox.env("PUZZLEQ_PARTITIONS", "1");
        ChildProcess one = sandbox.worker("--threads", "1", "--metrics-port", Integer.toString(ports[0]));
        PlainKafka.until(
                () -> PlainKafka.get("http://127.0.0.1:" + ports[0] + "/readyz").statusCode() == 200);
        ChildProcess three = sandbox.worker("--threads", "3", "--metrics-port", Integer.toString(ports[1]));
        PlainKafka.until(() -> (one.err() + three.err()).contains("raise them with: puzzleq setup --partitions"));
        assertThat(sandbox.puzzleq("setup", "--partitions", "2").expect(0).out())
                .containsPattern(topics.slowJobs(3) + " +2 +1  " + topics.backlogGroup());

        // All on one partition, so only a hand-over can give both workers some.
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of())) {
            for (int i = 0; i < 40; i++) {
                producer.send(new ProducerRecord<>(topics.slowJobs(), 1, null, ENDLESS));
            }
        }
        PlainKafka.until(() -> runningByWorker().equals(List.of(1, 3)));
        String lag = "puzzleq_lag\\{lane=\"slow\"}";
        assertThat(PlainKafka.metric(ports[0], lag) + PlainKafka.metric(ports[1], lag))
                .isBetween(40.0, 44.0);
        assertThat(PlainKafka.metric(ports[0], "puzzleq_handovers_total")
                        + PlainKafka.metric(ports[1], "puzzleq_handovers_total"))
                .isPositive();
        List<JsonNode> listed = sandbox.puzzleq("workers")
                .expect(0)
                .out()
                .lines()
                .map(PlainKafka::json)
                .toList();
        assertThat(listed).hasSize(2).allSatisfy(worker -> {
            assertThat(worker.get("busy")).isEqualTo(worker.get("threads"));
            assertThat(worker.get("free").asInt()).isZero();
            assertThat(worker.get("host").asText()).isNotEmpty();
        });
        three.signal("TERM").expect(0);
        PlainKafka.until(() -> runningByWorker().equals(List.of(1)));
        assertThat(sandbox.puzzleq("setup", "--queues", "2").expect(2).err()).contains("can only grow");
    }

    @Test
    void aSmallBatchDoesNotWaitForAllOfALargeOne() throws Exception {
        startWorker(1);
        submit("large", PlainKafka.slowJob(200).repeat(600));
        PlainKafka.until(() -> batches().workers().stream()
                .flatMap(worker -> worker.running().stream())
                .anyMatch(job -> "large".equals(job.batch())));
        submit("small", PlainKafka.slowJob(200).repeat(6));
        assertThat(awaitEnd("small").ok()).isEqualTo(6);
        assertThat(batches().status("large").state()).isEqualTo(BatchStatus.State.RUNNING);
        assertThat(sandbox.puzzleq("workers", "--output", "table").expect(0).out())
                .contains("HOST", "JOBS/S");
    }

    @Test
    @Tag("faults")
    void aSearchThatWaitsForMemorySaysSoAndHoldsUpNoQuickJob() throws Exception {
        int port = Sandbox.freePort();
        sandbox.env("JAVA_OPTS", "-Xmx96m");
        ChildProcess worker = sandbox.worker("--threads", "3", "--metrics-port", Integer.toString(port));
        submit("hungry", PlainKafka.allOn(95, 3_600_000).repeat(3));
        worker.awaitErr("job \\d of batch hungry is waiting for memory");
        PlainKafka.until(() -> PlainKafka.metric(port, "puzzleq_memory_waiting") > 0
                && batches().workers().get(0).running().stream()
                        .anyMatch(WorkerAnnouncement.RunningJob::waitingForMemory));
        submit("quick", PlainKafka.allOn(5, 1000));
        assertThat(awaitEnd("quick").ok()).isEqualTo(1);
        batches().cancel("hungry");
        assertThat(awaitEnd("hungry").failed()).isZero();
        assertThat(PlainKafka.metric(port, "puzzleq_memory_wait_seconds_total")).isPositive();
    }
}

package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.ApiClient;
import io.puzzleq.e2e.support.JobFeeder;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.Workload;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests that the services, submits and transactions survive an outage of the broker. */
@Tag("faults")
class OutageIT {
    @Test
    void theServiceAndAWorkerWaitForKafkaAndCarryOn() throws Exception {
        try (Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "2")) {
            int port = Sandbox.freePort();
            sandbox.env("PUZZLEQ_BOOTSTRAP_SERVER", "127.0.0.1:" + port);
            ChildProcess worker = sandbox.puzzleq("worker", "--threads", "1", "--wait-for-kafka");
            ApiClient api = new ApiClient(sandbox.puzzleq("ingest", "--port", "0")
                    .awaitErr("serving at (\\S+)\n")
                    .group(1));
            for (String batch : List.of("first", "second")) {
                assertThat(api.post("/v1/batches", PlainKafka.QUICK_JOB).statusCode())
                        .isEqualTo(503);
                assertThat(api.get("/readyz").statusCode()).isEqualTo(503);
                assertThat(api.get("/healthz").statusCode()).isEqualTo(200);
                try (ChildProcess broker = sandbox.broker(port)) {
                    PlainKafka.until(() -> api.post("/v1/batches?batch=" + batch, PlainKafka.QUICK_JOB)
                                    .statusCode()
                            == 202);
                    assertThat(api.get("/v1/batches/first/results?output=answers")
                                    .body())
                            .isEqualTo("2\n");
                    assertThat(api.get("/v1/batches/" + batch + "/results?output=answers")
                                    .body())
                            .isEqualTo("2\n");
                    assertThat(broker.isAlive()).isTrue();
                }
            }
            worker.awaitErr("doesn't answer; waiting");
            worker.signal("TERM").expect(0);
        }
    }

    @Test
    void aSubmitThatLosesItsBrokerSaysHowToResume() throws Exception {
        try (Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "1")) {
            int port = Sandbox.freePort();
            ChildProcess broker = sandbox.broker(port);
            JobFeeder feeder = new JobFeeder("", new Workload(1, 1000), 5);
            feeder.released = 2;
            ChildProcess submit = feeder.feed(sandbox.puzzleq("submit"));
            PlainKafka.until(() -> !submit.out().isEmpty());
            broker.close();
            feeder.released = feeder.total;
            String batch = submit.expect(3).out().strip();
            assertThat(submit.err()).contains("To resume, repeat this command with --batch " + batch);
            sandbox.broker(port);
            feeder.feed(sandbox.puzzleq("submit", "--batch", batch)).expect(0);
            assertThat(PlainKafka.records(sandbox, TopicNames.DEFAULT.jobs())).hasSize(5);
        }
    }

    /**
     * Stock Kafka 4.4.0 loses the abort of such a transaction as it restarts, so the producer's next commit also
     * commits the aborted records.
     */
    @Test
    void aTransactionThatWasOpenWhenTheBrokerDiedStaysAborted() throws Exception {
        try (Sandbox sandbox = new Sandbox()) {
            int port = Sandbox.freePort();
            ChildProcess broker = sandbox.broker(port);
            sandbox.puzzleq("status").expect(0);
            Map<String, Object> config = Map.of("transactional.id", "lane", "transaction.timeout.ms", 3000);
            for (String outcome : List.of("aborted", "committed")) {
                Producer<String, String> producer = PlainKafka.producer(sandbox, config);
                producer.initTransactions();
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(TopicNames.DEFAULT.results(), 0, "key", outcome))
                        .get();
                if (outcome.equals("aborted")) {
                    broker.close();
                    broker = sandbox.broker(port);
                } else {
                    producer.commitTransaction();
                }
                producer.close(Duration.ZERO);
            }
            assertThat(PlainKafka.records(sandbox, TopicNames.DEFAULT.results()))
                    .extracting(record -> PlainKafka.text(record.value()))
                    .containsExactly("committed");
        }
    }
}

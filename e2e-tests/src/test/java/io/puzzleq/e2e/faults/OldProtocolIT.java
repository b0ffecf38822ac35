package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.EventChecker;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs against a broker that offers only what Redpanda did in 2024, and then upgrades it. */
@Tag("faults")
class OldProtocolIT {
    private static final Map<ApiKeys, Integer> WITHOUT_TOPIC_IDS = Map.of(
            ApiKeys.PRODUCE,
            7,
            ApiKeys.FETCH,
            11,
            ApiKeys.LIST_OFFSETS,
            4,
            ApiKeys.METADATA,
            8,
            ApiKeys.CREATE_TOPICS,
            6,
            ApiKeys.OFFSET_COMMIT,
            8,
            ApiKeys.OFFSET_FETCH,
            7,
            ApiKeys.TXN_OFFSET_COMMIT,
            3,
            ApiKeys.END_TXN,
            3,
            ApiKeys.DESCRIBE_TOPIC_PARTITIONS,
            -1);

    @Test
    void aBatchGoesOnWhenItsTopicsGetIds() throws Exception {
        int port = Sandbox.freePort();
        try (Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "2");
                KafkaProxy proxy = new KafkaProxy(port)) {
            sandbox.broker(port, "--advertise", proxy.address());
            proxy.restartWith(WITHOUT_TOPIC_IDS);
            sandbox.env("PUZZLEQ_BOOTSTRAP_SERVER", proxy.address());
            ChildProcess worker = sandbox.worker("--threads", "2");
            String jobs =
                    PlainKafka.slowJob(15_000) + PlainKafka.slowJob(1200).repeat(3) + PlainKafka.QUICK_JOB.repeat(96);
            sandbox.puzzleq("submit", "--batch", "b", sandbox.write("jobs", jobs))
                    .expect(0);
            PlainKafka.until(
                    () -> sandbox.puzzleq("status", "b").expect(0).out().contains("\"ok\":99"));
            assertThat(sandbox.puzzleq("workers").expect(0).out()).contains("\"batch\":\"b\"");
            assertThat(PlainKafka.text(PlainKafka.records(sandbox, TopicNames.DEFAULT.batches())
                            .get(0)
                            .value()))
                    .contains(Uuid.ZERO_UUID.toString());

            proxy.restartWith(Map.of());
            sandbox.puzzleq("submit", "--wait", sandbox.write("one", PlainKafka.QUICK_JOB))
                    .expect(0);
            worker.signal("TERM").exit();
            sandbox.worker("--threads", "2");
            assertThat(sandbox.puzzleq("results", "b").expect(0).out()).hasLineCount(100);
            assertThat(EventChecker.awaitEnded(sandbox, "b").get("state").asText())
                    .isEqualTo("done");
            assertThat(PlainKafka.records(sandbox, TopicNames.DEFAULT.results()))
                    .hasSize(101);
        }
    }
}

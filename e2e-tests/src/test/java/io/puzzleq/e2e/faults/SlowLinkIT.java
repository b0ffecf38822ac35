package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.topic.TopicNames;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("faults")
class SlowLinkIT {
    private static final long TWO_MEGABITS = 250_000;

    /** Either the small jobs or the large one alone take longer than a transaction may. */
    @Test
    void aSubmitFinishesThroughTwoMegabitsASecond() throws Exception {
        int port = Sandbox.freePort();
        try (Sandbox sandbox = new Sandbox().env("PUZZLEQ_PARTITIONS", "4");
                KafkaProxy proxy = new KafkaProxy(port)) {
            sandbox.broker(port, "--advertise", proxy.address());
            sandbox.env("PUZZLEQ_BOOTSTRAP_SERVER", proxy.address());
            sandbox.puzzleq("setup", "--queues", "1").expect(0);
            String large = sandbox.puzzleq("generate", "--kind", "donut", "--size", "5800", "--count", "1")
                    .expect(0)
                    .out();
            String jobs = sandbox.write("jobs.jsonl", large + PlainKafka.QUICK_JOB.repeat(50_001));

            proxy.limitTo(TWO_MEGABITS);
            assertThat(sandbox.puzzleq("submit", "--batch", "b", jobs).expect(0).err())
                    .containsOnlyOnce("sending them again");
            proxy.limitTo(0);

            assertThat(PlainKafka.records(sandbox, TopicNames.DEFAULT.jobs()))
                    .extracting(job -> PlainKafka.text(job.key()))
                    .hasSize(50_002)
                    .doesNotHaveDuplicates();
            assertThat(sandbox.puzzleq("status", "b").expect(0).out()).contains("\"running\",\"total\":50002");
        }
    }
}

package io.puzzleq.e2e.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.record.JobHeaders;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

class WorkerIT extends SharedKafkaFixture {
    private void awaitMembers(int count) throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            PlainKafka.until(() -> cluster().hasMembers(topics.fastGroup())
                    && admin
                                    .describeConsumerGroups(List.of(topics.fastGroup()))
                                    .all()
                                    .get()
                                    .get(topics.fastGroup())
                                    .members()
                                    .stream()
                                    .filter(member -> !member.assignment()
                                            .topicPartitions()
                                            .isEmpty())
                                    .count()
                            == count);
        }
    }

    @Test
    void twoWorkersShareTheWorkLeaveNoLagAndLeaveOnSigterm() throws Exception {
        int[] ports = {Sandbox.freePort(), Sandbox.freePort()};
        List<ChildProcess> workers = new ArrayList<>();
        for (int port : ports) {
            workers.add(sandbox.worker("--threads", "1", "--metrics-port", Integer.toString(port)));
        }
        awaitMembers(2);
        submit("b", PlainKafka.QUICK_JOB.repeat(1000));
        assertThat(awaitEnd("b").ok()).isEqualTo(1000);
        for (int port : ports) {
            PlainKafka.until(
                    () -> PlainKafka.metric(port, "puzzleq_jobs_total\\{kind=\"donut\",status=\"ok\"}") == 500);
            PlainKafka.until(
                    () -> PlainKafka.get("http://127.0.0.1:" + port + "/readyz").statusCode() == 200);
            assertThat(PlainKafka.get("http://127.0.0.1:" + port + "/metrics").body())
                    .contains(
                            "puzzleq_solve_seconds_bucket",
                            "puzzleq_lag{lane=\"slow\"}",
                            "puzzleq_aborts_total",
                            "puzzleq_rebalances_total");
        }
        PlainKafka.until(() -> cluster()
                .committedOffsets(topics.fastGroup(), topics.jobs())
                .equals(cluster().endOffsets(topics.jobs())));
        for (ChildProcess worker : workers) {
            worker.signal("TERM").expect(0);
        }
        assertThat(cluster().hasMembers(topics.fastGroup()) || cluster().hasMembers(topics.slowGroup()))
                .isFalse();
    }

    @Test
    void anyClientsRecordGetsOneResultAndABrokenOneADeadLetter() throws Exception {
        sandbox.worker("--threads", "1", "--max-record-bytes", "16384");
        Map<String, String> jobs = new LinkedHashMap<>();
        jobs.put("before", PlainKafka.QUICK_JOB);
        jobs.put("garbage", "\u001b[2J?");
        jobs.put("null", null);
        jobs.put("ragged", "{\"kind\":\"donut\",\"grid\":\"01|0\"}");
        jobs.put("large result", "{\"kind\":\"donut\",\"labels\":true,\"grid\":\"" + "0".repeat(10_000) + "\"}");
        jobs.put("large letter", "x".repeat(16_200));
        jobs.put("after", PlainKafka.QUICK_JOB);
        try (Producer<String, String> producer = PlainKafka.producer(sandbox, Map.of("batch.size", 0))) {
            for (var job : jobs.entrySet()) {
                producer.send(new ProducerRecord<>(
                                topics.jobs(), 1, job.getKey(), job.getValue(), List.of(JobHeaders.of("trace", "t"))))
                        .get();
            }
        }
        PlainKafka.until(() -> PlainKafka.records(sandbox, topics.results()).size() >= jobs.size());
        var results = PlainKafka.records(sandbox, topics.results());
        assertThat(results)
                .extracting(result -> PlainKafka.text(result.key()))
                .containsExactlyElementsOf(jobs.keySet());
        assertThat(results)
                .allSatisfy(result -> assertThat(result.headers()).containsExactly(JobHeaders.of("trace", "t")));
        assertThat(results)
                .extracting(result -> PlainKafka.json(PlainKafka.text(result.value()))
                        .at("/error/code")
                        .asText())
                .containsExactly("", "bad-json", "bad-json", "bad-grid", "too-large", "bad-json", "");
        assertThat(PlainKafka.text(results.get(3).value()))
                .contains("partition 1 offset 3: row 2 has 1 cell")
                .doesNotContain("batch");
        var letters = PlainKafka.records(sandbox, topics.deadLetters());
        assertThat(letters)
                .extracting(letter -> PlainKafka.text(letter.value()))
                .containsExactly(jobs.get("garbage"), null, jobs.get("ragged"), jobs.get("large result"), "");
        assertThat(JobHeaders.text(letters.get(2).headers(), "puzzleq.error.code"))
                .isEqualTo("bad-grid");
        assertThat(letters.get(4).headers().lastHeader("puzzleq.truncated")).isNotNull();
    }

    @Test
    void aSlowJobHoldsUpNothingCausesNoRebalanceAndCanBeCancelled() throws Exception {
        int port = Sandbox.freePort();
        String config = sandbox.write("client.properties", "max.poll.interval.ms=3000");
        sandbox.worker("--threads", "1", "--command-config", config, "--metrics-port", Integer.toString(port));
        PlainKafka.until(
                () -> PlainKafka.get("http://127.0.0.1:" + port + "/readyz").statusCode() == 200);
        double rebalances = PlainKafka.metric(port, "puzzleq_rebalances_total");
        submit("long", PlainKafka.slowJob(5000));
        assertThat(awaitEnd("long").ok()).isEqualTo(1);
        assertThat(PlainKafka.metric(port, "puzzleq_rebalances_total")).isEqualTo(rebalances);

        submit("endless", PlainKafka.slowJob(3_600_000).repeat(3) + PlainKafka.QUICK_JOB.repeat(100));
        PlainKafka.until(() -> batches().status("endless").ok() == 100);
        assertThat(command("results", "endless", "--no-wait").expect(1).out()).hasLineCount(100);
        command("cancel", "endless").expect(0);
        assertThat(command("results", "endless", "--output", "answers")
                        .expect(1)
                        .out())
                .isEqualTo("cancelled\n".repeat(3) + "2\n".repeat(100));
        assertThat(awaitEnd("endless").toJson().toString())
                .contains(
                        "\"state\":\"cancelled\",\"total\":103,\"ok\":100,\"invalid\":0,\"failed\":0,\"cancelled\":3");
    }

    @Test
    void anOperatorsLimitOnAJobTopicIsKeptAndWarnedOf() throws Exception {
        cluster();
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            AlterConfigOp oneDay =
                    new AlterConfigOp(new ConfigEntry("retention.ms", "86400000"), AlterConfigOp.OpType.SET);
            admin.incrementalAlterConfigs(
                            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topics.jobs()), List.of(oneDay)))
                    .all()
                    .get();
        }
        assertThat(sandbox.worker().err())
                .containsOnlyOnce("even if they are unsolved")
                .contains("on " + topics.jobs() + ", retention.ms is limited");
    }
}

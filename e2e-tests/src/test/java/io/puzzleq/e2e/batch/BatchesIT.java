package io.puzzleq.e2e.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.cli.InProcessCommand;
import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.harness.ChildProcess;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.results.ReadOutcome;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.time.ManualTimeSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class BatchesIT extends SharedKafkaFixture {
    @Test
    void aBatchWaitsForAWorkerAndItsDeadLettersCanBeMended() throws Exception {
        String file = sandbox.write("levels.txt", "first\n#O#\nOOO\n#O#\n\nsecond\n#O\nO\n");
        ChildProcess submit = sandbox.puzzleq("submit", file).expect(1);
        assertThat(submit.out()).hasLineCount(1);
        assertThat(submit.err()).contains("levels.txt:8: row 2 has 1 cell");
        String batch = submit.out().strip();
        ChildProcess results = sandbox.puzzleq("results", batch, "--output", "answers");
        results.awaitErr("no worker is running");
        assertThat(sandbox.puzzleq("status", batch, "--wait", "0", "--output", "answers", "--partitions", "9")
                        .expect(4)
                        .err())
                .contains("--output answers prints only", "--partitions 9 changes no existing topic");
        startWorker(1);
        assertThat(results.expect(1).out()).isEqualTo("1\ninvalid\n");
        command("status", batch, "--wait", "60").expect(1);
        String mended = command("dead-letters", batch).expect(0).out().replace("\"O\"", "\"OO\"");
        InProcessCommand again = command("submit", "--wait", "--batch", "mended", sandbox.write("mended.jsonl", mended))
                .expect(0);
        assertThat(again.out()).contains("\"id\":\"second\"", "\"answer\":1");
        assertThat(command("status")
                        .expect(0)
                        .out()
                        .lines()
                        .map(PlainKafka::json)
                        .map(status -> status.get("batch").asText() + " "
                                + status.get("state").asText()))
                .containsExactly("mended done", batch + " done");
        assertThat(command("results", "no-such").expect(2).err()).contains("there is no batch no-such");
    }

    @Test
    void severalSendingThreadsKeepEachPartitionInOrder() throws Exception {
        int count = 20_011;
        String jobs = sandbox.write("jobs", PlainKafka.QUICK_JOB.repeat(count));
        sandbox.env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=6")
                .puzzleq("submit", "--batch", "b", jobs)
                .expect(0);
        Map<Integer, List<Integer>> indexes = new HashMap<>();
        PlainKafka.read(
                sandbox,
                jobTopicOf("b"),
                job -> indexes.computeIfAbsent(job.partition(), key -> new ArrayList<>())
                        .add(Integer.parseInt(PlainKafka.text(job.key()).substring("b/".length()))));
        int partitions = cluster().deployment().partitions(jobTopicOf("b"));
        assertThat(indexes.values().stream().map(inPartition -> inPartition.get(0)))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, partitions).boxed().toList());
        indexes.values()
                .forEach(inPartition -> assertThat(inPartition)
                        .isEqualTo(IntStream.iterate(inPartition.get(0), i -> i < count, i -> i + partitions)
                                .boxed()
                                .toList()));
        assertThat(command("jobs", "b").expect(0).out()).hasLineCount(count);
    }

    @Test
    void deadLettersComeBackInInputOrderWithTheirIdsTheirFlagsAndTheirBytes() throws Exception {
        startWorker(1);
        Files.writeString(
                sandbox.path("a.txt"), "3 3\n0 1 1\n1 1 0\n\n".repeat(8) + "2 2\n0 1\n0 \u00e9\n", ISO_8859_1);
        sandbox.puzzleq("submit", "--batch", "b", "--wait", "--wrap", "none", "a.txt")
                .expect(1);
        ChildProcess letters = sandbox.start(List.of("sh", "-c", "\"$0\" dead-letters b > letters", Sandbox.launcher()))
                .expect(0);
        assertThat(letters.err()).contains("line 8, job 7 of batch b: a.txt:29: the header says 3 rows, and 2 follow");
        assertThat(Files.readString(sandbox.path("letters"), ISO_8859_1).lines())
                .hasSize(9)
                .allMatch(line -> line.contains("\"wrap\":\"none\""))
                .last()
                .asString()
                .contains("0 \u00e9");
        assertThat(sandbox.puzzleq("solve", "letters")
                        .expect(1)
                        .out()
                        .lines()
                        .map(PlainKafka::json)
                        .map(result -> result.get("id").asText() + " "
                                + result.get("status").asText()))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 9)
                        .mapToObj(n -> "a.txt#" + n + " invalid")
                        .toList());
    }

    private void submit(String batch, String name, InputStream in, ReadOptions options) throws Exception {
        batches().submit(batch, JobReaders.open(name, in, options), BatchListener.NONE);
    }

    @Test
    void anInputWithNoJobsIsRefusedAndLeavesItsIdFree() throws Exception {
        for (String empty : List.of("", " \n\n", "[]", "\uFEFF")) {
            assertThatThrownBy(() -> submit("b", empty)).hasMessageContaining("has no jobs");
        }
        assertThat(command("submit", "--wait", "--batch", "b", sandbox.write("empty", ""))
                        .expect(2)
                        .err())
                .contains("has no jobs")
                .doesNotContain("resume");
        assertThat(PlainKafka.records(sandbox, topics.batches())).isEmpty();

        submit("b", PlainKafka.QUICK_JOB);
        assertThat(batches().status("b").total()).isEqualTo(1);
    }

    @Test
    void theSameJobsResumeAndOthersAreRefused() throws Exception {
        String board = "1 2\n0 1\n";
        InputStream breaking = new SequenceInputStream(
                new ByteArrayInputStream(board.repeat(1000).getBytes(UTF_8)), new InputStream() {
                    @Override
                    public int read() throws IOException {
                        throw new IOException("cable cut");
                    }
                });
        assertThatThrownBy(() -> submit("b", "old-name", breaking, ReadOptions.NONE))
                .hasMessage("cable cut");
        assertThat(batches().status("b"))
                .matches(status ->
                        status.state() == BatchStatus.State.SUBMITTING && status.total() > 0 && status.total() < 1000);

        assertThatThrownBy(() -> submit("b", "1 2\n1 1\n".repeat(2000))).hasMessageContaining("other jobs");
        submit("b", board.repeat(2000));
        submit("b", "{\"kind\":\"donut\",\"grid\":\".#\",\"wrap\":\"both\"}\n".repeat(2000));
        assertThatThrownBy(() -> submit("b", board.repeat(1999))).hasMessageContaining("has only 1999");
        assertThatThrownBy(() -> submit("b", board.repeat(2001))).hasMessageContaining("has more");
        ReadOptions flags = ReadOptions.of(Map.of("wrap", "none"), ParameterSyntax.NONE, note -> {});
        assertThatThrownBy(() -> submit(
                        "b", "-", new ByteArrayInputStream(board.repeat(2000).getBytes(UTF_8)), flags))
                .hasMessageContaining("other flags");
        assertThat(PlainKafka.records(sandbox, jobTopicOf("b")))
                .extracting(job -> PlainKafka.text(job.key()))
                .hasSize(2000)
                .doesNotHaveDuplicates();
    }

    @Test
    void aStalledSubmitIsReportedAndACancelledBatchTakesNoMoreJobs() throws Exception {
        startWorker(1);
        ChildProcess submit = sandbox.puzzleq("submit", "--batch", "b");
        submit.stdin().write(PlainKafka.QUICK_JOB.repeat(3).getBytes(UTF_8));
        submit.stdin().flush();
        PlainKafka.until(() -> !submit.out().isEmpty());
        PlainKafka.until(() -> batches().status("b").ok() == 3);
        ManualTimeSource time = new ManualTimeSource();
        List<BatchNotice> notices = new ArrayList<>();
        List<byte[]> results = new ArrayList<>();
        try (BatchService waiting = new BatchService(cluster(), "b", time)) {
            ReadOutcome outcome = waiting.results("b").copyTo(results::add, true, false, new BatchListener() {
                @Override
                public void received(long count, long total, boolean totalIsKnown) {
                    time.advance(Duration.ofSeconds(3));
                }

                @Override
                public void notice(BatchNotice notice) {
                    notices.add(notice);
                    batches().cancel("b");
                }
            });
            assertThat(outcome.shortfall()).isNull();
        }
        assertThat(notices).containsExactly(new BatchNotice.SubmitStalled("b", 3));
        assertThat(results).hasSize(3);
        submit.stdin().close();
        assertThat(submit.expect(2).err()).contains("is cancelled");
        assertThatThrownBy(() -> submit("b", PlainKafka.QUICK_JOB.repeat(4))).hasMessageContaining("is cancelled");
    }

    @Test
    void deletedJobsAndDeletedResultsAreReported() throws Exception {
        submit("lost", PlainKafka.QUICK_JOB.repeat(10));
        assertThat(batches().status("lost").state()).isEqualTo(BatchStatus.State.RUNNING);
        deleteAll(jobTopicOf("lost"));
        assertThat(batches().status("lost").state()).isEqualTo(BatchStatus.State.EXPIRED);
        assertThat(command("results", "lost").expect(1).err()).contains("Kafka deleted jobs");
        startWorker(1);
        submit("old", PlainKafka.QUICK_JOB.repeat(10));
        assertThat(awaitEnd("old").state()).isEqualTo(BatchStatus.State.DONE);
        List<Long> afterOld = cluster().endOffsets(topics.results());
        submit("new", PlainKafka.QUICK_JOB);
        var records = PlainKafka.records(sandbox, topics.batches());
        assertThat(BatchRecord.parse(records.get(records.size() - 1).value())
                        .start()
                        .resultsFrom())
                .as("a new batch is read from after the old one's results")
                .zipSatisfy(afterOld, (from, end) -> assertThat(from).isGreaterThanOrEqualTo(end));
        deleteAll(topics.results());
        assertThat(command("results", "old").expect(1).err()).contains("Kafka has deleted 10 of the results");
    }

    @Test
    void statusReadsPastAnOpenTransaction() throws Exception {
        submit("b", PlainKafka.QUICK_JOB);
        try (Producer<String, String> dead = PlainKafka.producer(
                        sandbox, Map.of("transactional.id", topics.prefix(), "transaction.timeout.ms", 2000));
                Producer<String, String> live = PlainKafka.producer(sandbox, Map.of())) {
            dead.initTransactions();
            dead.beginTransaction();
            dead.send(new ProducerRecord<>(
                            topics.tallies(), "b/dead", "{\"batch\":\"b\",\"writer\":\"dead\",\"failed\":1}"))
                    .get();
            live.send(new ProducerRecord<>(
                            topics.tallies(), "b/live", "{\"batch\":\"b\",\"writer\":\"live\",\"ok\":1}"))
                    .get();
            assertThat(batches().status("b")).matches(status -> status.ok() == 1 && status.failed() == 0);
            dead.close(Duration.ZERO);
        }
    }

    @Test
    void aResultGetsTheSameJobFromKafkaAsInSolve() throws Exception {
        startWorker(1);
        String jobs = sandbox.write(
                "jobs",
                PlainKafka.QUICK_JOB + "{\n{\"kind\":\"lights-out\",\"grid\":\"11\",\"attempt\":\"?\",\"meta\":[1]}\n");
        String solved = sandbox.puzzleq("solve", "--with-job", "--wrap", "none", jobs)
                .expect(1)
                .out();
        assertThat(solved).contains("\"job\":{\"kind\":\"donut\",\"grid\":[\"01011\"],\"wrap\":\"none\"}}");
        assertThat(PlainKafka.withoutBatch(
                        command("submit", "--wait", "--batch", "b", "--with-job", "--wrap", "none", jobs)
                                .expect(1)
                                .out()))
                .isEqualTo(solved);
        assertThat(command("results", "b", "--from", "2", "--columns", "index,grid,meta.0")
                        .expect(0)
                        .out())
                .isEqualTo("index,grid,meta.0\n2,11|,1\n");
    }
}

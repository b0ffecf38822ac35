package io.puzzleq.e2e.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.time.ManualTimeSource;
import io.puzzleq.kafka.topic.Retention;
import io.puzzleq.worker.store.PositionCopies;
import io.puzzleq.worker.upkeep.RecordCleaner;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that no default deletes or repeats a job, and that old records are still cleared. */
class KeptJobsIT extends SharedKafkaFixture {
    private static final String BROKEN_JOB = "{\"kind\":\"donut\"}\n";

    private Admin admin;

    @BeforeEach
    void connect() {
        admin = Admin.create(sandbox.plainClient());
    }

    @AfterEach
    void disconnect() {
        admin.close();
    }

    private long retentionMs(String topic) throws Exception {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return Long.parseLong(admin.describeConfigs(List.of(resource))
                .all()
                .get()
                .get(resource)
                .get("retention.ms")
                .value());
    }

    private void setRetentionMs(String topic, long millis) throws Exception {
        AlterConfigOp change =
                new AlterConfigOp(new ConfigEntry("retention.ms", "" + millis), AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
                .all()
                .get();
        PlainKafka.until(() -> retentionMs(topic) == millis);
    }

    private void stopWorkersAndAwaitEmptyGroups() {
        stopWorkers();
        PlainKafka.until(
                () -> !cluster().hasMembers(topics.fastGroup()) && !cluster().hasMembers(topics.slowGroup()));
    }

    private long backlog() {
        long ends = cluster().endOffsets(topics.slowJobs()).stream()
                .mapToLong(Long::longValue)
                .sum();
        return ends
                - cluster().committedOffsets(topics.backlogGroup(), topics.slowJobs()).stream()
                        .mapToLong(Long::longValue)
                        .sum();
    }

    @Test
    void nothingIsRepeatedOrLostAfterTheGroupsAreResetAndThenDeleted() throws Exception {
        submit(
                "b",
                PlainKafka.slowJob(3_600_000) + (PlainKafka.slowJob(60) + PlainKafka.QUICK_JOB.repeat(4)).repeat(12));
        startWorker(2);
        PlainKafka.until(() -> batches().status("b").finished() == 60 && backlog() == 1);
        stopWorkersAndAwaitEmptyGroups();

        // This is what kafka-consumer-groups --reset-offsets --to-current does.
        var commits = new HashMap<>(admin.listConsumerGroupOffsets(topics.slowGroup())
                .partitionsToOffsetAndMetadata()
                .get());
        commits.replaceAll((partition, commit) -> new OffsetAndMetadata(commit.offset()));
        admin.alterConsumerGroupOffsets(topics.slowGroup(), commits).all().get();
        startWorker(2);
        PlainKafka.until(() -> !batches().status("b").activity().running().isEmpty());
        stopWorkersAndAwaitEmptyGroups();

        admin.deleteConsumerGroups(List.of(topics.fastGroup(), topics.slowGroup()))
                .all()
                .get();
        batches().cancel("b");
        submit("later", PlainKafka.QUICK_JOB.repeat(8));
        startWorker(2);
        awaitEnd("b");
        awaitEnd("later");
        PlainKafka.until(() -> backlog() == 0);
        assertThat(cluster().committedOffsets(topics.fastGroup(), topics.jobs()))
                .isEqualTo(cluster().endOffsets(topics.jobs()));
        assertThat(PlainKafka.records(sandbox, topics.results()))
                .extracting(result -> PlainKafka.text(result.key()))
                .hasSize(69)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 3_600_000})
    void aSubmitStopsKafkaDeletingFromEarlierTopics(long resultsMillis) throws Exception {
        submit("old", PlainKafka.QUICK_JOB.repeat(8));
        startWorker(1);
        awaitEnd("old");
        stopWorkersAndAwaitEmptyGroups();
        admin.deleteTopics(List.of(topics.positions(), topics.checkpoints()))
                .all()
                .get();
        PlainKafka.until(() -> !cluster().deployment().has(topics.positions()));
        setRetentionMs(topics.jobs(), Duration.ofDays(5).toMillis());
        setRetentionMs(topics.results(), resultsMillis);
        setRetentionMs(topics.deadLetters(), Duration.ofDays(7).toMillis());

        submit("new", PlainKafka.QUICK_JOB.repeat(8));
        PlainKafka.until(() -> retentionMs(topics.jobs()) == -1 && retentionMs(topics.deadLetters()) == -1);
        assertThat(Retention.kafkaDeletesBy(retentionMs(topics.results()))).isFalse();
        assertThat(cluster().configs().resultRetention()).isEqualTo(Duration.ofMillis(resultsMillis));

        admin.deleteConsumerGroups(List.of(topics.fastGroup())).all().get();
        startWorker(1);
        awaitEnd("new");
        String topic = jobTopicOf("old");
        PlainKafka.until(() -> cluster()
                .committedOffsets(topics.fastGroup(), topic)
                .equals(cluster().endOffsets(topic)));
        assertThat(PlainKafka.records(sandbox, topics.results())).hasSize(16);
    }

    private void cleanAfter(Duration time) {
        ManualTimeSource later = new ManualTimeSource();
        later.advance(time);
        try (PositionCopies positions = new PositionCopies(cluster(), cluster().deployment());
                BatchStore store = new BatchStore(cluster(), null, later)) {
            new RecordCleaner(cluster(), positions, later).cleanIfDue(cluster().deployment(), store);
        }
    }

    private List<String> batchesOn(String... names) {
        return Stream.of(names)
                .flatMap(topic -> PlainKafka.records(sandbox, topic).stream())
                .map(record -> PlainKafka.text(record.key()))
                .sorted()
                .toList();
    }

    @Test
    void onlyAnsweredJobsAndTheResultsOfBatchesThatEndedLongAgoAreCleared() throws Exception {
        startWorker(1);
        submit("ended", PlainKafka.QUICK_JOB + BROKEN_JOB);
        awaitEnd("ended");
        submit("held", PlainKafka.QUICK_JOB + BROKEN_JOB + PlainKafka.slowJob(3_600_000));
        PlainKafka.until(() -> batches().status("held").finished() == 2
                && !batches().status("held").activity().running().isEmpty());
        stopWorkers();
        submit("waiting", PlainKafka.QUICK_JOB);
        String[] jobTopics = cluster().deployment().jobTopics().toArray(String[]::new);
        assertThat(cluster().configs().resultRetention()).isEqualTo(Duration.ofDays(7));

        cleanAfter(Duration.ofDays(4));
        assertThat(batchesOn(jobTopics)).hasSize(7);
        cleanAfter(Duration.ofDays(6));
        assertThat(batchesOn(jobTopics)).containsExactly("held/2", "waiting/0");
        assertThat(batchesOn(topics.results())).hasSize(4);
        cleanAfter(Duration.ofDays(400));
        assertThat(batchesOn(topics.results())).containsExactly("held/0", "held/1");
        assertThat(batchesOn(topics.deadLetters())).contains("held/1");

        batches().cancel("held");
        startWorker(1);
        assertThat(awaitEnd("waiting").ok()).isOne();
        assertThat(awaitEnd("held").detail().resultsDeleted()).isFalse();
        cluster().configs().setResultRetention(Duration.ofMillis(-1));
        PlainKafka.until(() -> cluster().configs().resultRetention().isNegative());
        cleanAfter(Duration.ofDays(400));
        assertThat(batchesOn(topics.results(), topics.deadLetters())).contains("held/0", "held/2", "waiting/0");
        assertThat(batches().deadLetters("held", (job, key, reason) -> {})).isNull();

        // A worker does the same by itself.
        stopWorkers();
        cluster().configs().setResultRetention(Duration.ofSeconds(1));
        startWorker(1);
        PlainKafka.until(() -> batchesOn(topics.results(), topics.deadLetters()).isEmpty());
        assertThat(command("dead-letters", "held").expect(1).err())
                .contains("1 of the 1 dead letters of batch held have been deleted");
        assertThat(batches().deadLetters(null, (job, key, reason) -> {})).contains("have been deleted");
    }
}

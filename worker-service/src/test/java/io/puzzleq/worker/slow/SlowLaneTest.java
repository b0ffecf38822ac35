package io.puzzleq.worker.slow;

import static io.puzzleq.worker.lane.FakeKafka.QUICK_JOB;
import static io.puzzleq.worker.lane.FakeKafka.slowJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.worker.lane.FakeKafka;
import io.puzzleq.worker.record.CommitMetadata;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The exact moments at which the slow lane could lose or repeat a result, or blame the wrong job. */
@Timeout(60)
class SlowLaneTest {
    private static final String ENDLESS = slowJob(3_600_000);

    private final FakeKafka kafka = new FakeKafka(FakeKafka.TOPICS.slowJobs());
    private final List<SlowLane> lanes = new ArrayList<>();

    /** It has joined its group, and its next turn reads. */
    private SlowLane lane(String worker, int threads) throws InterruptedException {
        SlowLane lane = new SlowLane(kafka.context(worker, threads, Duration.ofMillis(5)), () -> false);
        lanes.add(lane);
        lane.runOnce();
        return lane;
    }

    @AfterEach
    void endSearches() {
        lanes.forEach(SlowLane::onClose);
    }

    private void announce(String worker, WorkerAnnouncement.Inbox... inboxes) {
        var profile = new WorkerAnnouncement.Profile(worker, "host", "1", 4, Long.MAX_VALUE);
        kafka.peers.update(
                new WorkerAnnouncement(profile, 0, 0, 0, 1, 0, List.of(), List.of(inboxes), List.of(), false));
    }

    @Test
    void aFinishedSlowAnswerOutlivesAFailedCommit() throws Exception {
        SlowLane lane = lane("me", 1);
        kafka.append(0, slowJob(50));
        List<ProducerRecord<byte[], byte[]>> sent = new ArrayList<>();
        lane.runOnce();
        kafka.onSend = sent::add;
        kafka.commitFailure = new CommitFailedException();
        kafka.runUntil(lane, () -> !kafka.resultKeys().isEmpty());
        assertThat(kafka.committed(FakeKafka.TOPICS.results())).singleElement().isSameAs(sent.get(0));
        assertThat(kafka.producers).hasSize(2);
    }

    @Test
    void aSearchWhosePartitionLeftAndCameBackIsDropped() throws Exception {
        SlowLane lane = lane("me", 1);
        kafka.append(0, slowJob(3_600_000));
        kafka.append(0, QUICK_JOB);
        lane.runOnce();
        kafka.duringPoll = () -> {
            kafka.consumer.rebalance(List.of());
            kafka.commitAsAnotherWorker(0, new OffsetAndMetadata(1));
            kafka.consumer.rebalance(List.of(kafka.partition(0)));
        };
        kafka.runUntil(lane, () -> !kafka.resultKeys().isEmpty());
        assertThat(kafka.resultKeys()).containsExactly("b/1");
    }

    @Test
    void partitionsThatArriveDuringASearchWaitAndACancelEndsIt() throws Exception {
        SlowLane lane = lane("me", 1);
        kafka.append(0, slowJob(3_600_000));
        kafka.append(1, QUICK_JOB);
        lane.runOnce();
        kafka.duringPoll = () -> kafka.consumer.rebalance(List.of(kafka.partition(0), kafka.partition(1)));
        kafka.runUntil(lane, () -> lane.report().waiting() == 1);
        kafka.cancelled.add("b");
        kafka.runUntil(lane, () -> kafka.resultKeys().size() == 2);
        assertThat(kafka.committed(FakeKafka.TOPICS.results()))
                .hasSize(2)
                .allMatch(result -> new String(result.value(), UTF_8).contains("cancelled"));
    }

    @Test
    void laterJobsFinishPastAnOpenOneAndItsNextOwnerSkipsThem() throws Exception {
        kafka.append(0, ENDLESS);
        IntStream.range(0, 3).forEach(i -> kafka.append(0, QUICK_JOB));
        SlowLane first = lane("one", 2);
        kafka.runUntil(first, () -> kafka.resultKeys().size() == 3);
        assertThat(kafka.commitMetadata(0)).isEqualTo(new CommitMetadata(4, new TreeMap<>(Map.of(0L, List.of("one")))));
        first.clients.commitAndRelease();
        assertThat(kafka.commitMetadata(0).open()).isEqualTo(Map.of(0L, List.of()));
        kafka.cancelled.add("b");
        kafka.runUntil(lane("two", 2), () -> kafka.commitMetadata(0).open().isEmpty());
        assertThat(kafka.resultKeys()).containsExactly("b/1", "b/2", "b/3", "b/0");
    }

    @Test
    void aJobUnderWhichWorkersDiedThreeTimesFailsAndItsNeighbourDoesNot() throws Exception {
        kafka.append(0, "{'id':'killer'," + ENDLESS.substring(1));
        kafka.append(0, slowJob(50));
        for (String worker : List.of("one", "two", "three")) {
            SlowLane doomed = lane(worker, 2);
            doomed.runOnce();
            doomed.onClose();
        }
        assertThat(kafka.commitMetadata(0).open())
                .as("the third time it ran alone")
                .isEqualTo(Map.of(0L, List.of("one", "two", "three"), 1L, List.of("one", "two")));
        kafka.runUntil(lane("four", 2), () -> kafka.resultKeys().size() == 2);
        assertThat(kafka.result(kafka.resultKeys().indexOf("b/0"))).contains("killer", "failed", "died three times");
        assertThat(kafka.result(kafka.resultKeys().indexOf("b/1"))).contains("\"ok\"");
        assertThat(kafka.committed(FakeKafka.TOPICS.deadLetters()))
                .singleElement()
                .matches(letter -> new String(letter.value(), UTF_8).contains("killer"));
    }

    @Test
    void aWorkerThatAnnouncesItselfAgainDidNotCrash() throws Exception {
        kafka.append(0, QUICK_JOB);
        announce("one");
        SlowLane lane = lane("me", 1);
        CommitMetadata blamed = new CommitMetadata(1, new TreeMap<>(Map.of(0L, List.of("one", "two", "three"))));
        kafka.commitAsAnotherWorker(0, blamed.toCommit(FakeKafka.TOPIC_ID));
        lane.runOnce();
        assertThat(kafka.commitMetadata(0))
                .as("what it said before proves nothing")
                .isEqualTo(blamed);
        kafka.time.advance(Duration.ofMillis(1));
        announce("two");
        kafka.runUntil(lane, () -> !kafka.resultKeys().isEmpty());
        assertThat(kafka.result(0)).contains("\"ok\"");
    }

    @Test
    void waitingJobsGoToAWorkerWithRoomAndNotAgainUntilItHasSeenThem() throws Exception {
        IntStream.range(0, 6).forEach(i -> kafka.append(0, ENDLESS));
        announce("idle", new WorkerAnnouncement.Inbox(0, 2, 0, 2, true));
        SlowLane lane = lane("me", 1);
        for (int turn = 0; turn < 5; turn++) {
            lane.runOnce();
        }
        assertThat(kafka.committed(FakeKafka.TOPICS.slowJobs()))
                .extracting(job -> job.partition() + " " + new String(job.key(), UTF_8))
                .containsExactly("2 b/1", "2 b/2");
        assertThat(kafka.committed(FakeKafka.TOPICS.slowJobs()).get(0).headers().headers(JobHeaders.FORWARDED_FROM))
                .hasSize(1);
        assertThat(kafka.commitMetadata(0)).isEqualTo(new CommitMetadata(3, new TreeMap<>(Map.of(0L, List.of("me")))));
        announce("idle", new WorkerAnnouncement.Inbox(0, 2, 2, 1, true));
        lane.runOnce();
        assertThat(kafka.committed(FakeKafka.TOPICS.slowJobs())).hasSize(3);
    }

    @Test
    void aLoneWaitingJobDoesNotGoToAWorkerThatIsBusyToo() throws Exception {
        IntStream.range(0, 2).forEach(i -> kafka.append(0, ENDLESS));
        announce("busy", new WorkerAnnouncement.Inbox(0, 2, 0, 1, false));
        SlowLane lane = lane("me", 1);
        kafka.runUntil(lane, () -> lane.report().waiting() == 1);
        assertThat(kafka.committed(FakeKafka.TOPICS.slowJobs())).isEmpty();
    }

    private JobProgress progress(SlowLane lane) {
        return lane.report().running().isEmpty()
                ? null
                : lane.report().running().get(0).progress();
    }

    /** Runs until a search of the first job has an answer that only some work gives. */
    private JobProgress searchForAWhile(SlowLane lane) throws InterruptedException {
        kafka.runUntil(lane, () -> progress(lane) != null && progress(lane).answer() < 11_700);
        return progress(lane);
    }

    @Test
    void aSearchThatIsGivenUpGoesOnWithItsNextOwner() throws Exception {
        kafka.append(0, ENDLESS);
        SlowLane first = lane("one", 1);
        JobProgress before = searchForAWhile(first);
        kafka.checkpoints.clear();
        first.clients.commitAndRelease();
        assertThat(kafka.resultKeys()).isEmpty();

        SlowLane second = lane("two", 1);
        while (progress(second) == null) {
            second.runOnce();
        }
        assertThat(progress(second).timeUsedMs()).isGreaterThanOrEqualTo(before.timeUsedMs());
        assertThat(progress(second).answer()).isLessThanOrEqualTo(before.answer());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCancelledSearchKeepsItsBestWhetherItRunsOrWaits(boolean runs) throws Exception {
        kafka.append(0, ENDLESS);
        SlowLane lane = lane("one", 1);
        JobProgress before = searchForAWhile(lane);
        if (!runs) {
            lane.clients.commitAndRelease();
        }
        kafka.cancelled.add("b");
        kafka.runUntil(
                runs ? lane : lane("two", 1), () -> !kafka.resultKeys().isEmpty() && kafka.checkpoints.isEmpty());

        JsonNode result = new ObjectMapper().readTree(kafka.result(0));
        assertThat(result.get("status").asText()).isEqualTo("cancelled");
        assertThat(result.at("/best/answer").asInt()).isBetween(before.lowerBound(), before.answer());
        assertThat(result.at("/best/presses")).hasSize(159);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCheckpointThatIsDamagedOrOfAnotherJobIsIgnored(boolean damaged) throws Exception {
        var record = kafka.append(0, ENDLESS);
        SlowLane first = lane("one", 1);
        searchForAWhile(first);
        first.clients.commitAndRelease();
        if (damaged) {
            kafka.checkpoints.values().iterator().next()[9] ^= 1;
        } else {
            record.value().put(ENDLESS.indexOf("3600000"), (byte) '2');
        }
        kafka.cancelled.add("b");
        kafka.runUntil(lane("two", 1), () -> !kafka.resultKeys().isEmpty());
        assertThat(kafka.result(0)).contains("cancelled").doesNotContain("best");
    }

    @Test
    void crashesDontCountOnceTheJobHasSavedProgress() throws Exception {
        kafka.append(0, ENDLESS);
        for (String worker : List.of("one", "two")) {
            SlowLane doomed = lane(worker, 1);
            doomed.runOnce();
            doomed.onClose();
        }
        assertThat(kafka.commitMetadata(0).open()).isEqualTo(Map.of(0L, List.of("one", "two")));

        SlowLane third = lane("three", 1);
        searchForAWhile(third);
        assertThat(kafka.commitMetadata(0).open().get(0L))
                .as("progress that is not saved")
                .hasSize(3);
        kafka.time.advance(Duration.ofSeconds(5));
        kafka.runUntil(third, () -> kafka.commitMetadata(0).open().get(0L).isEmpty());
        assertThat(kafka.checkpoints).hasSize(1);
        third.onClose();

        lane("four", 1).runOnce();
        assertThat(kafka.commitMetadata(0).open()).isEqualTo(Map.of(0L, List.of("four")));
    }

    @Test
    void theBacklogLeavesOutFinishedJobsBehindARunningOne() throws Exception {
        kafka.append(0, ENDLESS);
        IntStream.range(0, 9).forEach(i -> kafka.append(0, QUICK_JOB));
        SlowLane lane = lane("one", 2);
        kafka.runUntil(lane, () -> kafka.resultKeys().size() == 9);
        assertThat(kafka.commitMetadata(0).offset()).isZero();
        assertThat(lane.state.backlogOffsets()).isEqualTo(Map.of(kafka.partition(0), 9L));
    }

    @ParameterizedTest
    @CsvSource({"-1, b/0", "0, b/0", "2, b/2 b/3"})
    void aLostCommitIsRestoredButAnOperatorsOffsetWins(long resetTo, String answeredNext) throws Exception {
        kafka.append(0, ENDLESS);
        IntStream.range(0, 3).forEach(i -> kafka.append(0, QUICK_JOB));
        SlowLane first = lane("one", 2);
        kafka.runUntil(first, () -> kafka.resultKeys().size() == 3);
        first.clients.commitAndRelease();
        kafka.changeOffsets(offsets -> offsets.compute(
                kafka.partition(0), (partition, commit) -> resetTo < 0 ? null : new OffsetAndMetadata(resetTo)));

        kafka.cancelled.add("b");
        kafka.runUntil(lane("two", 2), () -> kafka.commitMetadata(0).offset() == 4);
        assertThat(kafka.resultKeys().stream().skip(3)).containsExactly(answeredNext.split(" "));
    }
}

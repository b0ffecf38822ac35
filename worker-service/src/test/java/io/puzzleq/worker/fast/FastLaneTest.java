package io.puzzleq.worker.fast;

import static io.puzzleq.worker.lane.FakeKafka.QUICK_JOB;
import static io.puzzleq.worker.lane.FakeKafka.slowJob;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.worker.lane.FakeKafka;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.lane.TallyAccumulator;
import io.puzzleq.worker.record.CommitMetadata;
import io.puzzleq.worker.record.ResultRecords;
import io.puzzleq.worker.record.SlowJobHeader;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The exact moments at which the fast lane could lose or repeat a result. */
@Timeout(60)
class FastLaneTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final FakeKafka kafka = new FakeKafka(FakeKafka.TOPICS.jobs());

    private FastLane lane(Duration commitInterval) throws InterruptedException {
        return lane("me", 1, commitInterval);
    }

    /** It has joined its group, and its next turn reads. */
    private FastLane lane(String worker, int threads, Duration commitInterval) throws InterruptedException {
        LaneContext context = kafka.context(worker, threads, commitInterval);
        FastLane lane = new FastLane(context, new FastThreadPool(context, new MemoryBudget(8 << 20)), 0);
        lane.runOnce();
        return lane;
    }

    @Test
    void commitsBetweenTheRecordsOfOnePollAndOnlyWhatIsFinished() throws Exception {
        IntStream.range(0, 3).forEach(i -> kafka.append(0, QUICK_JOB));
        FastLane lane = lane(Duration.ZERO);
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0");
        assertThat(kafka.offsets().get(kafka.partition(0)).offset()).isEqualTo(1);
    }

    @Test
    void commitsWhileInputIsIdle() throws Exception {
        kafka.append(0, QUICK_JOB);
        FastLane lane = lane(Duration.ofMillis(30));
        lane.runOnce();
        kafka.time.advance(Duration.ofMillis(29));
        lane.runOnce();
        assertThat(kafka.resultKeys()).isEmpty();
        kafka.time.advance(Duration.ofMillis(1));
        lane.runOnce();
        assertThat(kafka.talliedOk()).isEqualTo(1);
    }

    @Test
    void aJobAfterAPauseIsCommittedAtOnce() throws Exception {
        FastLane lane = lane(Duration.ofMillis(30));
        kafka.time.advance(Duration.ofMillis(30));
        kafka.append(0, QUICK_JOB);
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0");
        kafka.append(0, QUICK_JOB);
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0");
    }

    @Test
    void anIdleLaneStopsFetchingUntilARecordComesOrItsPartitionsChange() throws Exception {
        FastLane lane = lane(Duration.ZERO);
        kafka.runUntil(lane, lane.clients::isIdle);
        assertThat(kafka.consumer.paused()).containsExactly(kafka.partition(0));
        kafka.append(0, QUICK_JOB);
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0");
        assertThat(kafka.openWatches).isZero();

        kafka.runUntil(lane, lane.clients::isIdle);
        kafka.append(1, QUICK_JOB);
        kafka.duringPoll = () -> kafka.consumer.rebalance(List.of(kafka.partition(0), kafka.partition(1)));
        lane.runOnce();
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0", "b/100");

        kafka.runUntil(lane, lane.clients::isIdle);
        assertThat(kafka.openWatches).isEqualTo(1);
        lane.stop();
        lane.run();
        assertThat(kafka.openWatches).isZero();
    }

    @Test
    void aNewCompressionReplacesTheProducerAfterItsCommit() throws Exception {
        kafka.append(0, QUICK_JOB);
        FastLane lane = lane(NEVER);
        lane.runOnce();
        kafka.compression = Compression.ZSTD;
        kafka.append(0, QUICK_JOB);
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0");
        lane.commit();
        assertThat(kafka.resultKeys()).containsExactly("b/0", "b/1");
        assertThat(kafka.talliedOk()).isEqualTo(2);
        assertThat(kafka.compressionOfProducers).containsExactly(Compression.NONE, Compression.ZSTD);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitWithAnUnknownOutcomeNeitherLosesNorRepeats(boolean tookEffect) throws Exception {
        IntStream.range(0, 3).forEach(i -> kafka.append(0, QUICK_JOB));
        FastLane lane = lane(Duration.ZERO);
        lane.runOnce();
        kafka.commitFailure = new org.apache.kafka.common.errors.TimeoutException("no answer");
        kafka.failedCommitTakesEffect = tookEffect;
        kafka.runUntil(lane, () -> kafka.resultKeys().contains("b/2"));
        assertThat(kafka.resultKeys()).containsExactly("b/0", "b/1", "b/2");
        assertThat(kafka.talliedOk()).isEqualTo(3);
        assertThat(kafka.producers).hasSize(2);
        assertThat(kafka.transactionalIds)
                .as("the successor settles its predecessor's transaction")
                .hasSize(1);
    }

    @Test
    void revokedPartitionsAreCommittedAndLostOnesAreNot() throws Exception {
        kafka.append(0, QUICK_JOB);
        FastLane lane = lane(NEVER);
        lane.runOnce();
        kafka.duringPoll = () -> lane.clients.onPartitionsLost(List.of(kafka.partition(0)));
        lane.runOnce();
        kafka.duringPoll = () -> lane.clients.onPartitionsAssigned(List.of(kafka.partition(0)));
        lane.runOnce();
        lane.runOnce();
        assertThat(kafka.resultKeys()).isEmpty();
        kafka.duringPoll = () -> kafka.consumer.rebalance(List.of());
        lane.runOnce();
        assertThat(kafka.resultKeys()).containsExactly("b/0");
    }

    @Test
    void aRefusalEndsTheLane() throws Exception {
        kafka.append(0, QUICK_JOB);
        kafka.commitFailure = new KafkaException(new TopicAuthorizationException("no"));
        assertThatThrownBy(lane(Duration.ZERO)::run).hasRootCauseInstanceOf(TopicAuthorizationException.class);
    }

    @Test
    void slowJobsAreForwardedRoundRobinPastQuickOnes() throws Exception {
        IntStream.range(0, 4).forEach(i -> kafka.append(0, slowJob(60_000)));
        kafka.append(0, QUICK_JOB);
        kafka.runUntil(lane(Duration.ZERO), () -> !kafka.resultKeys().isEmpty());
        assertThat(kafka.resultKeys()).containsExactly("b/4");
        var forwarded = kafka.committed(FakeKafka.TOPICS.slowJobs());
        int first = forwarded.get(0).partition();
        assertThat(forwarded)
                .extracting(ProducerRecord::partition)
                .containsExactly(first, (first + 1) % 3, (first + 2) % 3, first);
    }

    @Test
    void aJobThatStarvesTheLaneFailsAndTheNextGoesOn() throws Exception {
        kafka.append(0, slowJob(60_000));
        kafka.append(0, QUICK_JOB);
        kafka.onSend = record -> {
            if (record.value().length > 10_000) {
                throw new OutOfMemoryError("on cue");
            }
        };
        kafka.runUntil(lane(Duration.ZERO), () -> kafka.resultKeys().size() == 2);
        assertThat(new String(kafka.committed(FakeKafka.TOPICS.results()).get(0).value(), UTF_8))
                .contains("\"failed\"", "out of memory");
        assertThat(kafka.committed(FakeKafka.TOPICS.deadLetters())
                        .get(0)
                        .headers()
                        .lastHeader(JobHeaders.TRUNCATED))
                .isNotNull();
        assertThat(kafka.consumersOneAtATime).startsWith(false, true);
    }

    @Test
    void aLimitThatWasLoweredIsFoundAndKept() throws Exception {
        kafka.append(0, "{'kind':'donut','labels':true,'grid':'" + "0".repeat(100_000) + "'}");
        kafka.onSend = record -> {
            if (record.value().length > 100_000) {
                throw new RecordTooLargeException();
            }
        };
        kafka.runUntil(lane(Duration.ZERO), () -> !kafka.resultKeys().isEmpty());
        assertThat(new String(kafka.committed(FakeKafka.TOPICS.results()).get(0).value(), UTF_8))
                .contains("too-large");
    }

    @Test
    void headersThatFillARecordAreDropped() throws Exception {
        kafka.recordLimit = 2000;
        kafka.append(0, "x".repeat(100)).headers().add("trace", new byte[1700]);
        kafka.runUntil(lane(Duration.ZERO), () -> !kafka.resultKeys().isEmpty());
        for (TopicInfo topic :
                List.of(kafka.outputs().results(), kafka.outputs().deadLetters())) {
            ProducerRecord<byte[], byte[]> record =
                    kafka.committed(topic.name()).get(0);
            assertThat(topic.roomFor(record.key(), record.headers())).isGreaterThanOrEqualTo(record.value().length);
            assertThat(record.key()).asString(UTF_8).isEqualTo("b/0");
        }
    }

    @Test
    void aJobMadeFromAResultIsInNoBatch() throws Exception {
        kafka.append(0, QUICK_JOB).headers().add(JobHeaders.of(JobHeaders.ANSWERED, ""));
        lane(Duration.ZERO).runOnce();
        assertThat(kafka.committed(FakeKafka.TOPICS.results()).get(0).headers()).isEmpty();
        assertThat(kafka.committed(FakeKafka.TOPICS.tallies())).isEmpty();
    }

    @Test
    void aForwardedJobEndsWithItsSlowHeaderAndItsSource() throws Exception {
        kafka.append(0, slowJob(60_000));
        lane(Duration.ZERO).runOnce();
        var headers = kafka.committed(FakeKafka.TOPICS.slowJobs()).get(0).headers();
        assertThat(headers)
                .extracting(Header::key)
                .containsExactly(JobHeaders.BATCH, JobHeaders.SLOW_JOB, JobHeaders.FORWARDED_FROM);
    }

    @Test
    void nothingIsCommittedForATopicThatWasReplaced() throws Exception {
        kafka.append(0, QUICK_JOB);
        kafka.topicsReplaced = true;
        FastLane lane = lane(Duration.ZERO);
        kafka.runUntil(lane, lane.clients.backoff::isStuck);
        assertThat(kafka.resultKeys()).isEmpty();
    }

    @Test
    void aCommitForAnEarlierTopicOfTheSameNameSkipsNothing() throws Exception {
        IntStream.range(0, 3).forEach(i -> kafka.append(0, QUICK_JOB));
        FastLane lane = lane(Duration.ZERO);
        kafka.commitAsAnotherWorker(0, CommitMetadata.at(2).toCommit("earlier"));
        kafka.runUntil(lane, () -> kafka.resultKeys().contains("b/2"));
        assertThat(kafka.resultKeys()).containsExactly("b/0", "b/1", "b/2");
    }

    @Test
    void aLaneThatKeepsFailingIsStuckUntilItMakesProgress() throws Exception {
        kafka.append(0, QUICK_JOB);
        kafka.onSend = record -> {
            throw new IllegalStateException("on cue");
        };
        FastLane lane = lane(Duration.ZERO);
        lane.runOnce();
        assertThat(lane.clients.backoff.isStuck()).isFalse();
        kafka.runUntil(lane, lane.clients.backoff::isStuck);
        kafka.onSend = record -> {};
        kafka.runUntil(lane, () -> !kafka.resultKeys().isEmpty());
        assertThat(lane.clients.backoff.isStuck()).isFalse();
    }

    @Test
    void fullFetchesComeBackSomeTimeAfterRunningOutOfMemory() throws Exception {
        FastLane lane = lane(Duration.ZERO);
        lane.clients.recoverFrom(new OutOfMemoryError());
        lane.runOnce();
        lane.runOnce();
        kafka.time.advance(Duration.ofSeconds(9));
        lane.runOnce();
        assertThat(kafka.consumersOneAtATime).containsExactly(false, true);
        kafka.time.advance(Duration.ofSeconds(1));
        kafka.append(0, QUICK_JOB);
        kafka.runUntil(lane, () -> !kafka.resultKeys().isEmpty());
        assertThat(kafka.consumersOneAtATime).containsExactly(false, true, false);
    }

    private static final class SimulatedCrashError extends Error {
        private static final long serialVersionUID = 1;
    }

    private void crashWhenSendingFor(String key) {
        kafka.onSend = record -> {
            if (record.value().length > 50_000 && new String(record.key(), UTF_8).equals(key)) {
                throw new SimulatedCrashError();
            }
        };
    }

    @Test
    void aMemoryHeavyJobThatCrashesAWorkerGoesToTheSlowLaneWithThatAttempt() throws Exception {
        kafka.append(0, QUICK_JOB);
        kafka.append(0, "{'kind':'donut','labels':true,'grid':'" + "0".repeat(100_000) + "'}");
        crashWhenSendingFor("b/1");
        FastLane first = lane("one", 1, NEVER);
        assertThatThrownBy(() -> kafka.runUntil(first, () -> false)).isInstanceOf(SimulatedCrashError.class);
        kafka.onSend = record -> {};
        kafka.runUntil(
                lane("two", 1, Duration.ZERO), () -> kafka.commitMetadata(0).equals(CommitMetadata.at(2)));
        assertThat(kafka.resultKeys()).containsExactly("b/0");
        var headers = kafka.committed(FakeKafka.TOPICS.slowJobs()).get(0).headers();
        assertThat(SlowJobHeader.parse(JobHeaders.text(headers, JobHeaders.SLOW_JOB))
                        .crashedAttempts())
                .containsExactly("one");
    }

    @Test
    void aJobThatCrashesWorkersEvenByBeingForwardedFailsAfterThreeAttempts() throws Exception {
        kafka.recordLimit = 8 << 20;
        kafka.append(0, "x".repeat(3 << 20));
        kafka.append(0, QUICK_JOB);
        crashWhenSendingFor("b/0");
        for (String worker : List.of("one", "two", "three")) {
            assertThatThrownBy(lane(worker, 1, Duration.ZERO)::runOnce).isInstanceOf(SimulatedCrashError.class);
        }
        kafka.runUntil(lane(Duration.ZERO), () -> kafka.resultKeys().size() == 2);
        assertThat(kafka.result(0)).contains("\"failed\"", "died three times");
        assertThat(kafka.result(1)).contains("\"ok\"");
    }

    @Test
    void jobsSolvedOnBorrowedThreadsArePublishedInOrder() throws Exception {
        String job = "{'kind':'lights-out','grid':'" + ("1".repeat(39) + "|").repeat(39) + "'}";
        IntStream.range(0, 60).forEach(i -> kafka.append(0, i % 7 == 3 ? "broken" : job));
        Set<String> solvers = ConcurrentHashMap.newKeySet();
        kafka.onCancelCheck = () -> {
            solvers.add(Thread.currentThread().getName());
            kafka.time.advance(Duration.ofMillis(1));
        };
        kafka.runUntil(
                lane("me", 4, Duration.ofMillis(20)),
                () -> kafka.commitMetadata(0).offset() == 60);
        assertThat(solvers).contains("puzzleq-fast-helper");

        // A job goes to the slow lane if the other threads hold the memory that it needs.
        List<String> forwarded = kafka.committed(FakeKafka.TOPICS.slowJobs()).stream()
                .map(record -> new String(record.key(), UTF_8))
                .toList();
        assertThat(kafka.resultKeys())
                .isNotEmpty()
                .isEqualTo(IntStream.range(0, 60)
                        .mapToObj(i -> "b/" + i)
                        .filter(key -> !forwarded.contains(key))
                        .toList());
    }

    @Test
    void evictedCountsStartAgainUnderANewWriter() {
        TallyAccumulator tallies = new TallyAccumulator();
        ResultRecords ok = new ResultRecords(
                "", null, ResultStatus.OK, false, new ProducerRecord<>("results", 0, null, null), null, null);
        var sent =
                CompletableFuture.completedFuture(new RecordMetadata(new TopicPartition("results", 0), 0, 0, 0, 0, 0));
        IntStream.rangeClosed(0, 1000).forEach(batch -> tallies.count("b" + batch, ok, sent));
        String writer = tallies.takeChanges().get(0).writer();
        tallies.count("b0", ok, sent);
        assertThat(tallies.takeChanges())
                .singleElement()
                .matches(tally -> tally.ok() == 1 && !tally.writer().equals(writer));
    }
}

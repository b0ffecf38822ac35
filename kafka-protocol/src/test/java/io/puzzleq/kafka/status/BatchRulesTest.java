package io.puzzleq.kafka.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.record.BatchLocation;
import io.puzzleq.kafka.record.BatchOrigin;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.PackedPosition;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.kafka.record.Urgency;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The decisions about a batch, with no broker. */
class BatchRulesTest {
    private static final Instant START = Instant.parse("2026-01-02T03:04:05.678Z");
    private static final TopicNames TOPICS = TopicNames.DEFAULT;
    private static final BatchLocation SECOND_QUEUE = new BatchLocation(1, true, "old", "old");

    /** It has ten jobs, which end at offset 10 of their one partition. */
    private static BatchRecord record(boolean complete, BatchLocation location) {
        return BatchRecord.empty(
                        "b",
                        "",
                        new BatchRecord.Start(
                                START, List.of("f"), List.of(), List.of(), Urgency.DEFAULT, BatchOrigin.NONE),
                        location)
                .withJobs(10, "", complete, List.of(10L));
    }

    private static BatchTallies tallies(long ok, long... firstResults) {
        return BatchTallies.NONE.with(
                new Tally("b", "w", ok, 0, 0, 0, 0, firstResults),
                START.plusSeconds(5).toEpochMilli());
    }

    private static BatchSnapshot snapshot(boolean complete, long ok) {
        return new BatchSnapshot(record(complete, SECOND_QUEUE), START, tallies(ok));
    }

    private static String json(BatchSnapshot batch, RateEstimator rate, boolean resultsDeleted) {
        return batch.status(START.plusSeconds(7), rate, resultsDeleted)
                .toJson()
                .toString()
                .replace('"', '\'');
    }

    @ParameterizedTest
    @CsvSource({
        "false,false,false,10,SUBMITTING,false",
        "true,false,false,9,RUNNING,true",
        "true,false,false,10,DONE,false",
        "false,true,false,9,CANCELLING,true",
        "false,true,false,10,CANCELLED,false",
        "true,true,false,9,CANCELLING,true",
        "true,true,false,10,DONE,false",
        "true,false,true,10,EXPIRED,false"
    })
    void theStateFollowsFromTheRecordAndTheTallies(
            boolean complete, boolean cancelled, boolean expired, long ok, BatchStatus.State state, boolean canExpire) {
        BatchRecord record = record(complete, SECOND_QUEUE);
        record = cancelled ? record.asCancelled() : record;
        BatchSnapshot batch = new BatchSnapshot(expired ? record.asExpired() : record, START, tallies(ok));

        assertThat(batch.state()).isEqualTo(state);
        assertThat(batch.awaitsResults()).isEqualTo(canExpire);
    }

    @Test
    void aStatusHasOnlyTheFieldsOfItsState() {
        RateEstimator rate = new RateEstimator();
        rate.add(START.plusSeconds(3).toEpochMilli(), 0);
        rate.add(START.plusSeconds(7).toEpochMilli(), 493_827);

        assertThat(json(snapshot(true, 10), rate, true))
                .isEqualTo(
                        "{'batch':'b','state':'done','total':10,'ok':10,'invalid':0,'failed':0,'cancelled':0,"
                                + "'submittedAt':'2026-01-02T03:04:05Z','unproven':0,'inputs':['f'],'finishedAt':'2026-01-02T03:04:10Z','resultsDeleted':true,'priority':'normal'}");
        assertThat(json(snapshot(true, 4), rate, false))
                .endsWith("['f'],'jobsPerSecond':123000,'secondsLeft':1,'priority':'normal'}");
        assertThat(json(snapshot(false, 12), new RateEstimator(), false))
                .contains("'total':12")
                .endsWith("['f'],'jobsPerSecond':0,'idleSeconds':7,'priority':'normal'}");
    }

    /** The named topics have been created again, and so have new ids. */
    private static Deployment twoQueues(String... replaced) {
        Map<String, Deployment.Topic> topics = new HashMap<>();
        Stream.of(TOPICS.jobs(), TOPICS.slowJobs(), TOPICS.jobs(1), TOPICS.slowJobs(1))
                .forEach(name ->
                        topics.put(name, new Deployment.Topic(List.of(replaced).contains(name) ? "new" : "old", 1)));
        return new Deployment(TOPICS, topics, Set.of());
    }

    /** The offsets are those of the second queue's job topic. Nothing has happened on the other topics. */
    private static LostJobsRule.Verdict judge(BatchRecord batch, Deployment deployment, long start, long committed) {
        Map<String, TopicProgress> progress = new HashMap<>();
        LostJobsRule.topicsOf(batch, deployment)
                .forEach(topic -> progress.put(
                        topic,
                        topic.equals(TOPICS.jobs(1))
                                ? new TopicProgress(List.of(start), List.of(committed))
                                : new TopicProgress(List.of(0L), List.of(0L))));
        return LostJobsRule.judge(batch, deployment, progress);
    }

    @ParameterizedTest
    @CsvSource({"0,0,false", "0,10,false", "9,0,false", "5,9,false", "10,0,true", "5,10,true"})
    void jobsAreLostOnlyIfKafkaDeletedRecordsAndNoneIsLeftInTheJobTopic(long start, long committed, boolean lost) {
        assertThat(judge(record(true, SECOND_QUEUE), twoQueues(), start, committed))
                .isEqualTo(
                        lost
                                ? new LostJobsRule.LostUnlessWaitingIn(List.of(TOPICS.slowJobs(1)))
                                : new LostJobsRule.NotLost());
    }

    @Test
    void onlyItsOwnReplacedTopicsLoseABatchsJobs() {
        BatchRecord batch = record(true, SECOND_QUEUE);
        Set<String> ownTopics = Set.of(TOPICS.jobs(1), TOPICS.slowJobs(1));

        assertThat(judge(batch, twoQueues(TOPICS.jobs(1)), 0, 0)).isInstanceOf(LostJobsRule.LostUnlessWaitingIn.class);
        assertThat(judge(batch, twoQueues(TOPICS.slowJobs(1)), 0, 9)).isInstanceOf(LostJobsRule.NotLost.class);
        assertThat(judge(batch, twoQueues(TOPICS.jobs(0)), 0, 10)).isInstanceOf(LostJobsRule.NotLost.class);
        assertThat(judge(batch, new Deployment(TOPICS, Map.of(), Set.of()), 0, 0))
                .isEqualTo(new LostJobsRule.Lost());
        assertThat(judge(batch, new Deployment(TOPICS, Map.of(), ownTopics), 0, 0))
                .as("topics that we may not see")
                .isInstanceOf(LostJobsRule.NotLost.class);
    }

    @Test
    void aBatchThatNamesNoQueueIsLookedForInAll() {
        BatchRecord batch = record(true, BatchLocation.ANY_QUEUE).withJobs(10, "", true, List.of(0L));

        assertThat(judge(batch, twoQueues(), 0, 0)).isInstanceOf(LostJobsRule.NotLost.class);
        assertThat(judge(batch, twoQueues(), 1, 0))
                .isEqualTo(new LostJobsRule.LostUnlessWaitingIn(
                        List.of(TOPICS.slowJobs(0), TOPICS.jobs(1), TOPICS.slowJobs(1))));
    }

    @ParameterizedTest
    @CsvSource({"0,4,true", "0,5,false", "0,8,false", "0,9,true", "1,5,true"})
    void aResultIsGoneIfItIsOutsideWhatTheTopicRetains(int partition, long offset, boolean gone) {
        RetainedResults retained = new RetainedResults(List.of(5L), List.of(9L), Instant.MIN);

        assertThat(retained.hasDeletedAny(tallies(1, PackedPosition.of(partition, offset))))
                .isEqualTo(gone);
    }

    @ParameterizedTest
    @CsvSource({"PT1H,false", "PT2H,true"})
    void aTallyWithNoPositionsIsJudgedByItsTime(Duration untilOldest, boolean gone) {
        assertThat(new RetainedResults(List.of(), List.of(), START.plus(untilOldest)).hasDeletedAny(tallies(1)))
                .isEqualTo(gone);
    }

    @ParameterizedTest
    @CsvSource({
        "true,10,P9D,P1D,true",
        "true,10,P7D,P1D,false",
        "true,10,P13D,,false",
        "true,10,P15D,,true",
        "true,10,P15D,-PT1S,true",
        "true,9,P99D,P1D,false",
        "false,9,P9D,P1D,true"
    })
    void aBatchIsForgottenAWeekAfterItsResultsUnlessItIsRunning(
            boolean complete, long ok, Duration age, Duration retention, boolean forgotten) {
        BatchSnapshot batch = snapshot(complete, ok);

        assertThat(new ForgetRule(START.plus(age), retention, Instant.MAX).allows(batch))
                .isEqualTo(forgotten);
        assertThat(new ForgetRule(START.plus(age), retention, START).allows(batch))
                .as("while its results may be on the topic")
                .isFalse();
    }
}

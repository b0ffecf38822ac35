package io.puzzleq.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.kafka.status.BatchActivity;
import io.puzzleq.kafka.status.BatchStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests that the checker fails for each kind of error that it is meant to find. */
class ExactlyOnceCheckerTest {
    private static final Workload WORKLOAD = new Workload(1, 1000);

    private static String result(int index) {
        Job job = (Job) JobDecoder.STRICT.decode(WORKLOAD.job(index).getBytes(UTF_8), line -> "");
        return PlainKafka.text(new ResultEncoder()
                .encode(Result.ok(job.identity(), job.puzzle().solve(SolveResources.singleThreaded(0))), "b", index));
    }

    private static ExactlyOnceChecker afterResults(long ok, long failed, int crashedAttempts, String... results) {
        ExactlyOnceChecker checker = new ExactlyOnceChecker(Map.of("b/2", crashedAttempts))
                .expect(
                        WORKLOAD,
                        new BatchStatus(
                                "b",
                                BatchStatus.State.DONE,
                                3,
                                ok,
                                0,
                                failed,
                                0,
                                Instant.EPOCH,
                                null,
                                BatchActivity.NONE));
        Stream.of(results).forEach(checker::checkResult);
        return checker;
    }

    private static void check(long okInStatus, String... results) {
        afterResults(okInStatus, 0, 0, results).checkNothingIsMissing();
    }

    @Test
    void passesCompleteResultsAndFailsEachKindOfError() {
        check(3, result(2), result(0), result(1));
        assertThatThrownBy(() -> check(3, result(0), result(1), result(1), result(2)))
                .hasMessageContaining("a second result");
        assertThatThrownBy(() -> check(3, result(0), result(2))).hasMessageContaining("no result for job b/1");
        assertThatThrownBy(() -> check(3, result(0).replace("\"answer\":", "\"answer\":1"), result(1), result(2)))
                .hasMessageContaining("a wrong result");
        String moved = result(1).replaceFirst("(\"presses\":\\[\"\\d*?)(0)(1)", "$1$3$2");
        assertThatThrownBy(() -> check(3, result(0), moved, result(2))).hasMessageContaining("a wrong result");
        assertThatThrownBy(() -> check(4, result(0), result(1), result(2))).hasMessageContaining("status disagrees");
    }

    private static void checkFailure(int crashedAttempts, List<String> deadLetters) {
        ExactlyOnceChecker checker = afterResults(
                2, 1, crashedAttempts, result(0), result(1), result(2).replace("\"ok\"", "\"failed\""));
        deadLetters.forEach(deadLetter -> checker.checkDeadLetter("b/2", deadLetter));
        checker.checkNothingIsMissing();
    }

    @Test
    void passesAFailedJobOnlyWithThreeCrashedAttemptsAndOneDeadLetter() {
        String job = WORKLOAD.job(2);
        checkFailure(3, List.of(job));
        assertThatThrownBy(() -> checkFailure(2, List.of(job))).hasMessageContaining("a wrong result");
        assertThatThrownBy(() -> checkFailure(3, List.of())).hasMessageContaining("no dead letter");
        assertThatThrownBy(() -> checkFailure(3, List.of(job, job))).hasMessageContaining("too many");
        assertThatThrownBy(() -> checkFailure(3, List.of(WORKLOAD.job(1)))).hasMessageContaining("wrong dead letter");
    }
}

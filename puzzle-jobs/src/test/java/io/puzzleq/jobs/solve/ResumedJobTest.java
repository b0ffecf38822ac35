package io.puzzleq.jobs.solve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stops jobs again and again, and compares their results with those of jobs that ran through. */
class ResumedJobTest {
    private final Random random = new Random(3);

    /** Stops once its state has advanced some number of times. */
    private static final class Attempt implements JobSolver.Task<Result>, JobMonitor {
        private final String job;
        private byte[] state;
        private int advancesLeft;
        private JobProgress progress;

        Attempt(String job, byte[] state, int advances) {
            this.job = job;
            this.state = state;
            advancesLeft = advances;
        }

        Result run() throws InterruptedException {
            return JobSolver.solve(this, new MemoryBudget(1 << 28).share(), 1 << 28);
        }

        @Override
        public ParsedJob read() {
            return JobDecoder.STRICT.decode(
                    ByteBuffer.wrap(job.replace('\'', '"').getBytes(UTF_8)), line -> "here");
        }

        @Override
        public boolean mustStop() {
            return advancesLeft <= 0;
        }

        @Override
        public JobMonitor monitor() {
            return this;
        }

        @Override
        public Result finish(Result result) {
            return result;
        }

        @Override
        public byte[] savedState() {
            return state;
        }

        @Override
        public boolean wantsProgress() {
            return true;
        }

        @Override
        public void onProgress(JobProgress latest, byte[] latestState, boolean advanced) {
            progress = latest;
            state = latestState;
            advancesLeft -= advanced ? 1 : 0;
        }
    }

    private static String json(Result result) {
        return new String(new ResultEncoder().encode(result, null, ResultEncoder.NO_INDEX), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'kind':'donut','detail':true,'random':{'size':'64x64','count':300,'seed':1}}",
                "{'kind':'volume','random':{'size':'16x16x16','count':900,'seed':2},'part':[1,3]}",
                "{'kind':'lights-out','random':{'size':'5x5','count':40000,'seed':3}}",
                // Each of these boards is a search that is stopped midway.
                "{'kind':'lights-out','random':{'size':'62x62','count':3,'seed':4,'solvable':true}}"
            })
    void aSampleEndsTheSame(String job) throws Exception {
        String whole = json(new Attempt(job, null, Integer.MAX_VALUE).run());
        assertThat(whole).contains("\"status\":\"ok\"");

        Attempt attempt = new Attempt(job, null, 1);
        Result result = attempt.run();
        List<Double> shares = new ArrayList<>();
        while (result.status() == ResultStatus.CANCELLED) {
            shares.add(attempt.progress.shareDone());
            attempt = new Attempt(job, attempt.state, 1 + random.nextInt(5));
            result = attempt.run();
        }
        assertThat(json(result)).isEqualTo(whole);
        assertThat(shares).hasSizeGreaterThan(3).isSorted();
    }

    @Test
    void aCancelledSearchKeepsWhatItHadFound() throws Exception {
        String job = "{'kind':'lights-out','grid':'" + ("1".repeat(159) + "|").repeat(159) + "'";
        Attempt attempt = new Attempt(job + "}", null, 3);
        assertThat(json(attempt.run()))
                .contains("\"status\":\"cancelled\",\"best\":{\"answer\":" + attempt.progress.answer()
                        + ",\"lowerBound\":" + attempt.progress.lowerBound() + ",\"presses\":[\"")
                .endsWith("\"]}}");
        assertThat(json(new Attempt(job + ",'part':[0,2]}", null, 3).run()))
                .contains("\"partBound\":")
                .doesNotContain("lowerBound");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'grid':'%s'", "'random':{'size':'41x43','count':5}"})
    void anEstimateDoesNoAlgebraAndTheAlgebraNoticesACancel(String board) throws Exception {
        String job = "{'kind':'lights-out','states':7,'pattern':'knight',"
                + board.formatted(("1".repeat(43) + "|").repeat(41)) + "}";
        Attempt cancelled = new Attempt(job, null, 0);
        Puzzle puzzle = ((Job) cancelled.read()).puzzle();
        Puzzle ofRules = ((Job) new Attempt(
                                "{'kind':'lights-out','states':7,'pattern':'knight','grid':'"
                                        + ("0".repeat(43) + "|").repeat(41) + "'}",
                                null,
                                0)
                        .read())
                .puzzle();

        assertThat(json(cancelled.run())).endsWith("\"status\":\"cancelled\"}");
        assertThat(puzzle.cost().time()).isGreaterThan(Duration.ofMillis(50));
        assertThat(ofRules.needsPreparing()).isTrue();
    }
}

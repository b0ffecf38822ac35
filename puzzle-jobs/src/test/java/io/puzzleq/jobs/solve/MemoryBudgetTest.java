package io.puzzleq.jobs.solve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MemoryBudgetTest {
    private static final long MIB = 1 << 20;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong nanos = new AtomicLong();
    private final MemoryBudget budget = new MemoryBudget(100 * MIB, nanos::get);

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    private void awaitWaiting(int count) throws InterruptedException {
        while (budget.waiting() != count) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Thread.yield();
        }
    }

    @Test
    void nobodyIsEvictedWhileAHolderStillRuns() throws Exception {
        MemoryBudget.Share old = budget.share();
        MemoryBudget.Share young = budget.share();
        old.growTo(50 * MIB);
        young.growTo(50 * MIB);
        assertThat(budget.waitedSeconds()).isZero();
        Future<?> growth = threads.submit(() -> old.growTo(60 * MIB));
        awaitWaiting(1);
        nanos.addAndGet(Duration.ofSeconds(3).toNanos());
        young.close();
        growth.get();
        assertThat(budget.waitedSeconds()).isEqualTo(3);
    }

    @Test
    void theYoungestShareIsEvictedInADeadlock() throws Exception {
        MemoryBudget.Share old = budget.share();
        MemoryBudget.Share young = budget.share();
        old.growTo(50 * MIB);
        young.growTo(50 * MIB);
        Future<?> growth = threads.submit(() -> old.growTo(Long.MAX_VALUE));
        awaitWaiting(1);
        assertThatThrownBy(() -> young.growTo(51 * MIB)).isInstanceOf(MemoryBudget.EvictedException.class);
        Future<?> restart = threads.submit(() -> {
            young.startOverWith(51 * MIB);
            return null;
        });
        growth.get();
        awaitWaiting(1);
        old.close();
        restart.get();
    }

    @Test
    void sharesThatGrowAtRandomAllFinishAndNeverPassTheBudget() throws Exception {
        AtomicLong inUse = new AtomicLong();
        List<Callable<Void>> jobs = new ArrayList<>();
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            jobs.add(() -> grow(2 + random.nextInt(99), inUse));
        }
        for (Future<Void> job : threads.invokeAll(jobs)) {
            job.get();
        }
        assertThat(budget.share().tryGrowTo(100 * MIB)).isTrue();
    }

    private Void grow(int peak, AtomicLong inUse) throws InterruptedException {
        try (MemoryBudget.Share share = budget.share()) {
            int used = 0;
            while (used < peak) {
                int next = Math.min(peak, used + 7);
                try {
                    share.growTo(next * MIB);
                    assertThat(inUse.addAndGet(next - used)).isLessThanOrEqualTo(100);
                    used = next;
                    Thread.yield();
                } catch (MemoryBudget.EvictedException evicted) {
                    inUse.addAndGet(-used);
                    used = 0;
                    share.startOverWith(2 * evicted.wantedBytes);
                }
            }
            inUse.addAndGet(-used);
        }
        return null;
    }

    private static ParsedJob allOn(int side) {
        String grid = ("1".repeat(side) + "|").repeat(side);
        return JobDecoder.STRICT.decode(
                ("{\"kind\":\"lights-out\",\"timeLimitMs\":3600000,\"grid\":\"" + grid + "\"}").getBytes(UTF_8),
                line -> "");
    }

    private String solve(ParsedJob job, boolean stopAtOnce) throws InterruptedException {
        return JobSolver.solve(
                new JobSolver.Task<String>() {
                    @Override
                    public ParsedJob read() {
                        return job;
                    }

                    @Override
                    public boolean mustStop() {
                        return stopAtOnce;
                    }

                    @Override
                    public String finish(Result result) {
                        return new String(new ResultEncoder().encode(result, null, 0), UTF_8);
                    }
                },
                budget.share(),
                budget.totalBytes());
    }

    @Test
    void aSearchThatStopsEarlyNeverAsksForItsWholeEstimate() throws Exception {
        budget.share().growTo(10 * MIB);
        assertThat(solve(allOn(95), true)).contains("\"status\":\"cancelled\"", "\"lowerBound\":");
    }

    @Test
    void aSearchThatWaitsForMemoryGivesTheSameResult() throws Exception {
        ParsedJob job = allOn(39);
        String alone = solve(job, false);
        MemoryBudget.Share other = budget.share();
        other.growTo(100 * MIB);
        Future<String> crowded = threads.submit(() -> solve(job, false));
        awaitWaiting(1);
        other.close();
        assertThat(crowded.get()).isEqualTo(alone).contains("\"optimal\":true");
    }
}

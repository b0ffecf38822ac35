package io.puzzleq.worker.lane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.puzzleq.kafka.time.ManualTimeSource;
import io.puzzleq.worker.lane.QueueScheduler.Level;
import io.puzzleq.worker.lane.QueueScheduler.MemoryVerdict;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs endless searches on two threads as the slow lane does, on a clock that the test moves. */
class QueueSchedulerTest {
    private static final int THREADS = 2;
    private static final Duration STEP = Duration.ofMillis(10);

    private final ManualTimeSource time = new ManualTimeSource();
    private final Level[] levels = {Level.EXPRESS, Level.HIGH, Level.NORMAL, Level.NORMAL, Level.LOW};
    private final QueueScheduler scheduler = new QueueScheduler(levels.length, queue -> levels[queue], time);
    private final int[] waiting = new int[levels.length];
    private final int[] held = new int[levels.length];
    private final int[] running = new int[levels.length];
    private final double[] seconds = new double[levels.length];
    private int holds;

    private void run(Duration duration) {
        for (long step = 0; step < duration.dividedBy(STEP); step++) {
            scheduler.chargeThreads(queue -> running[queue]);
            scheduler.settle(queue -> waiting[queue] + held[queue] > 0);
            boolean changed = true;
            while (changed) {
                changed = giveOneThread();
            }
            time.advance(STEP);
            IntStream.range(0, levels.length)
                    .forEach(queue -> seconds[queue] += running[queue] * STEP.toMillis() / 1000.0);
        }
    }

    private boolean giveOneThread() {
        int next = scheduler.next(
                queue -> held[queue] > 0, queue -> waiting[queue] > 0, queue -> running[queue] * 1_000_000_000L);
        if (next >= 0 && IntStream.of(running).sum() == THREADS) {
            int other = scheduler.queueThatGivesWayTo(next, queue -> running[queue] > 0);
            if (other < 0) {
                return false;
            }
            running[other]--;
            held[other]++;
            holds++;
        }
        if (next >= 0) {
            (held[next] > 0 ? held : waiting)[next]--;
            running[next]++;
        }
        return next >= 0;
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void queuesOfOneLevelGetEqualTimeWhateverTheirJobsTakeAndHoweverLateTheyCome(int queues) {
        QueueScheduler shares = new QueueScheduler(queues, queue -> Level.NORMAL, time);
        for (int i = 0; i < 1000; i++) {
            shares.charge(0, 1_000_000_000);
            shares.settle(queue -> queue == 0);
        }
        long[] millis = new long[queues];
        while (Arrays.stream(millis).sum() < 100_000) {
            shares.settle(it -> true);
            int queue = shares.next(it -> false, it -> true, it -> 0);
            int jobMillis = 1 + 100 * queue * queue;
            shares.charge(queue, jobMillis * 1_000_000L);
            millis[queue] += jobMillis;
        }
        assertThat(Arrays.stream(millis)).allMatch(it -> Math.abs(it - 100_000 / queues) < 1200);
    }

    @Test
    void anUrgentBatchGetsEveryThreadAtOnceHoweverLongOthersHaveRun() {
        waiting[2] = 9;
        waiting[3] = 9;
        run(Duration.ofMinutes(5));
        assertThat(holds).as("queues of one level don't interrupt each other").isZero();
        assertThat(running).containsExactly(0, 0, 1, 1, 0);

        waiting[0] = 9;
        run(STEP);
        assertThat(running[0]).isEqualTo(THREADS);
        run(Duration.ofSeconds(2));
        assertThat(seconds[0]).isGreaterThan(4);
    }

    @Test
    void theLevelsShareTheTimeByTheirWeightsAndHeldJobsDontPileUp() {
        Arrays.fill(waiting, 1, levels.length, 9);
        run(Duration.ofMinutes(10));
        double total = THREADS * 600.0;
        assertThat(seconds[1] / total).isCloseTo(64 / 69.0, within(0.005));
        assertThat((seconds[2] + seconds[3]) / total).isCloseTo(4 / 69.0, within(0.005));
        assertThat(seconds[4] / total).isCloseTo(1 / 69.0, within(0.002));
        assertThat(IntStream.of(held).sum()).isLessThanOrEqualTo(2 * THREADS);
        assertThat(holds).as("holds in 600 s").isLessThan(5 * 600);
    }

    @Test
    void aSmallBatchPassesTheLongSearchesOfAHighOne() {
        waiting[1] = 9;
        run(Duration.ofMinutes(1));
        waiting[0] = 9;
        run(Duration.ofSeconds(3));
        assertThat(seconds[0]).isGreaterThan(3);
    }

    @Test
    void aQueueMovesWithItsPriority() {
        waiting[2] = 9;
        waiting[4] = 9;
        run(Duration.ofMinutes(1));
        assertThat(seconds[2] / seconds[4]).isCloseTo(4, within(0.3));
        levels[4] = Level.HIGH;
        Arrays.fill(seconds, 0);
        run(Duration.ofMinutes(1));
        assertThat(seconds[4] / seconds[2]).isCloseTo(16, within(2.0));
    }

    @Test
    void aSearchThatLosesItsMemoryWaitsForOneLongTurn() {
        waiting[2] = 2;
        run(Duration.ofSeconds(1));
        waiting[1] = 9;
        run(Duration.ofMillis(200));
        assertThat(scheduler.onMemoryWait(1, 2, true)).isEqualTo(MemoryVerdict.STOP_THE_OTHER);
        assertThat(scheduler.onMemoryWait(2, 1, false)).isEqualTo(MemoryVerdict.KEEP_WAITING);

        Arrays.fill(seconds, 0);
        while (running[2] == 0 && seconds[1] < 1000) {
            run(STEP);
        }
        assertThat(seconds[1]).isCloseTo(16 * 20, within(10.0));
        assertThat(scheduler.onMemoryWait(2, 1, true)).isEqualTo(MemoryVerdict.STOP_THE_OTHER);
        run(Duration.ofSeconds(9));
        assertThat(running[2]).isEqualTo(THREADS);
        run(Duration.ofSeconds(2));
        assertThat(running[1]).isEqualTo(THREADS);
    }
}

package io.puzzleq.kafka.status;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RateEstimatorTest {
    private final RateEstimator pace = new RateEstimator();

    private void burst(long from, long until, long jobsAStep, long already) {
        for (long at = from; at <= until; at += 100) {
            pace.add(at, already + jobsAStep * (1 + (at - from) / 100));
        }
    }

    @Test
    void aSteadyRateGivesItsTime() {
        burst(0, 60_000, 100, 0);
        assertThat(pace.estimate(60_000, 30_000)).isEqualTo(new RateEstimator.Estimate(1000, 30L));
        assertThat(pace.estimate(60_000, -1).secondsLeft()).isNull();
    }

    @Test
    void quickJobsSayNothingOfTheSlowOnesThatAreLeft() {
        burst(0, 3000, 1000, 0);
        assertThat(pace.estimate(9000, 12).secondsLeft()).isNull();
        pace.add(23_000, 31_001);
        assertThat(pace.estimate(23_000, 11).secondsLeft()).isEqualTo(220);
        assertThat(pace.estimate(33_000, 11).secondsLeft()).isEqualTo(210);
        assertThat(pace.estimate(99_000, 11)).isEqualTo(new RateEstimator.Estimate(0, null));
    }

    @Test
    void norDoThoseThatAreStillInTheWindow() {
        burst(0, 1000, 1000, 0);
        pace.add(4000, 11_001);
        assertThat(pace.estimate(4000, 10).secondsLeft()).isEqualTo(30);
    }

    @Test
    void threadsThatFinishTogetherCountAsOneRound() {
        for (int round = 0; round < 3; round++) {
            burst(20_000 * round, 20_000 * round + 700, 1, 8 * round);
        }
        assertThat(pace.estimate(40_700, 80).secondsLeft()).isEqualTo(200);
    }

    @Test
    void oneMomentGivesNoEstimate() {
        assertThat(pace.estimate(0, 5)).isEqualTo(new RateEstimator.Estimate(0, null));
        burst(0, 700, 1, 0);
        assertThat(pace.estimate(800, 5).secondsLeft()).isNull();
    }

    @Test
    void aPauseDoesNotCountOnceResultsFlowAgain() {
        burst(0, 5000, 1, 0);
        burst(45_000, 48_000, 1, 51);
        assertThat(pace.estimate(48_000, 170).secondsLeft()).isEqualTo(17);
    }
}

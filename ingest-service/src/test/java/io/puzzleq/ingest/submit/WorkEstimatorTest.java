package io.puzzleq.ingest.submit;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.time.ManualTimeSource;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkEstimatorTest {
    @Test
    void aSlowStartDoesNotEndTheLookAheadThoughAStalledInputDoes() {
        ManualTimeSource time = new ManualTimeSource();
        WorkEstimator estimator = new WorkEstimator(time);
        estimator.add(new PreparedJob(new byte[10], List.of(), new byte[0], null, 1000));
        time.advance(Duration.ofMillis(900));
        assertThat(estimator.wantsMore(false)).isTrue();
        time.advance(Duration.ofSeconds(2));
        assertThat(estimator.wantsMore(false)).as("with more input to come").isFalse();
        assertThat(estimator.wantsMore(true)).as("with all input read").isTrue();
        time.advance(Duration.ofSeconds(3));
        assertThat(estimator.wantsMore(true)).isFalse();
    }
}

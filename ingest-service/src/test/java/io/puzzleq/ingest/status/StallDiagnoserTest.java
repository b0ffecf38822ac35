package io.puzzleq.ingest.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.status.BatchActivity;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.status.WaitingFor;
import io.puzzleq.kafka.time.ManualTimeSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StallDiagnoserTest {
    private final ManualTimeSource time = new ManualTimeSource();
    private final List<BatchNotice> notices = new ArrayList<>();
    private final StallDiagnoser diagnoser = new StallDiagnoser(time, new BatchListener() {
        @Override
        public void notice(BatchNotice notice) {
            notices.add(notice);
        }
    });

    private void diagnose(long total, WaitingFor.Cause cause) {
        diagnoser.diagnose(new BatchStatus(
                "b",
                BatchStatus.State.SUBMITTING,
                total,
                0,
                0,
                0,
                0,
                time.now(),
                new BatchStatus.Detail(0, List.of(), null, null, null, null, false, Priority.NORMAL, null),
                new BatchActivity(List.of(), cause == null ? null : new WaitingFor(cause, "why", List.of()))));
    }

    @Test
    void aSubmitHasStalledTenSecondsAfterItsLastJob() {
        for (long total : new long[] {1, 3, 3}) {
            time.advance(Duration.ofSeconds(10));
            diagnose(total, WaitingFor.Cause.SUBMIT);
        }
        assertThat(notices).isEmpty();
        time.advance(Duration.ofMillis(1));
        diagnose(3, WaitingFor.Cause.SUBMIT);
        assertThat(notices).containsExactly(new BatchNotice.SubmitStalled("b", 3));
    }

    @Test
    void aCauseIsGivenAgainOnlyAfterItHasGoneAway() {
        for (boolean hasWorkers : new boolean[] {false, false, true, false}) {
            diagnose(3, hasWorkers ? null : WaitingFor.Cause.NO_WORKER);
        }
        diagnoser.kafkaIsUnavailable("down");
        diagnoser.kafkaIsUnavailable("down");
        assertThat(notices)
                .containsExactly(
                        new BatchNotice.Waiting("why"),
                        new BatchNotice.MovingAgain(),
                        new BatchNotice.Waiting("why"),
                        new BatchNotice.KafkaUnavailable("down"));
    }
}

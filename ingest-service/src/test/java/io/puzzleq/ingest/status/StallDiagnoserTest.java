package io.puzzleq.ingest.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.kafka.status.BatchStatus;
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

    private BatchStatus status(BatchStatus.State state, long total, long ok) {
        return new BatchStatus(
                "b",
                state,
                total,
                ok,
                0,
                0,
                0,
                time.now(),
                new BatchStatus.Detail(0, List.of(), null, null, null, null, false),
                List.of());
    }

    @Test
    void aSubmitHasStalledTenSecondsAfterItsLastJob() {
        for (long total : new long[] {1, 3, 3}) {
            time.advance(Duration.ofSeconds(10));
            diagnoser.diagnose(status(BatchStatus.State.SUBMITTING, total, total), true);
        }
        assertThat(notices).isEmpty();

        time.advance(Duration.ofMillis(1));
        diagnoser.diagnose(status(BatchStatus.State.SUBMITTING, 3, 3), true);
        assertThat(notices).containsExactly(new BatchNotice.SubmitStalled("b", 3));
    }

    @Test
    void aCauseIsGivenAgainOnlyAfterItHasGoneAway() {
        for (boolean hasWorkers : new boolean[] {false, false, true, false}) {
            diagnoser.diagnose(status(BatchStatus.State.RUNNING, 3, 1), hasWorkers);
        }
        diagnoser.diagnose(status(BatchStatus.State.EXPIRED, 3, 1), false);
        diagnoser.kafkaIsUnavailable("down");
        diagnoser.kafkaIsUnavailable("down");

        assertThat(notices)
                .containsExactly(
                        new BatchNotice.NoWorker(),
                        new BatchNotice.NoWorker(),
                        new BatchNotice.KafkaUnavailable("down"));
    }
}

package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.SharedKafkaFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class KillIT extends SharedKafkaFixture {
    @Test
    void everyJobHasOneResultThoughAWorkerAndTheSubmitAreKilled() throws Exception {
        List<FaultRound.Fault> faults = List.of(FaultRound.Fault.KILL_WORKER, FaultRound.Fault.KILL_SUBMIT);
        assertThat(FaultRound.finished(new FaultRound(sandbox, Long.getLong("seed", 1), 60_000, 1, faults, null).run()))
                .isEqualTo(60_000);
    }
}

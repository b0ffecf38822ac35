package io.puzzleq.worker.lane;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptLimitTest {
    private static List<String> crashes(int count) {
        return Collections.nCopies(count, "worker");
    }

    @ParameterizedTest
    @CsvSource({
        "0,RUN,false",
        "1,RUN,false",
        "2,RUN_ALONE,false",
        "3,FAIL,true",
        "4,FAIL_WITHOUT_READING,true",
        "9,FAIL_WITHOUT_READING,true"
    })
    void aJobRunsAloneAfterTwoCrashesAndFailsAfterThree(int count, AttemptLimit.Action action, boolean fails) {
        assertThat(AttemptLimit.actionFor(crashes(count))).isEqualTo(action);
        assertThat(action.fails()).isEqualTo(fails);
    }

    @ParameterizedTest
    @CsvSource({"2,0,false", "3,0,true", "3,2499,true", "3,2500,false"})
    void onlyAJobThatWouldFailWaitsForItsWorkersToAnnounceThemselves(int count, long millis, boolean waits) {
        assertThat(AttemptLimit.inGracePeriod(crashes(count), millis * 1_000_000))
                .isEqualTo(waits);
    }
}

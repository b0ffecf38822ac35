package io.puzzleq.files.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The quick, seeded form of MergeFuzzer. The timeout only ends a merge that hangs. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MergeModelTest {
    private static final int SCENARIOS = Integer.getInteger("scenarios", 500);

    @Test
    void everyJobGetsOneRightResultInItsPlace() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < SCENARIOS; i++) {
            new MergeScenario(random).checkAgainstModel();
        }
    }

    @Test
    void aDamagedNumberIsRefusedOrHarmless() throws IOException {
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < SCENARIOS; i++) {
            refused += new MergeScenario(random).checkWithDamage() ? 1 : 0;
        }
        assertThat(refused).isBetween(SCENARIOS / 2, SCENARIOS - 1);
    }
}

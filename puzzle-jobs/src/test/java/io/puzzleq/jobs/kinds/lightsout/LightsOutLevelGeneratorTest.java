package io.puzzleq.jobs.kinds.lightsout;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.LevelGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class LightsOutLevelGeneratorTest {
    private static LevelGenerator.Shortfall tenLevelsOfOnePress(LongSupplier nanoClock) throws IOException {
        LightsOutPuzzle game = LightsOutPuzzle.of(new Size(3, 3).blank(), FieldValues.DEFAULTS);
        return new LightsOutLevelGenerator(game, 1, nanoClock).make(1, 10, true, level -> {});
    }

    @Test
    void withTimeToSpareItProvesThatOnlyACornerAnEdgeAndTheCentreExist() throws IOException {
        assertThat(tenLevelsOfOnePress(() -> 0)).isEqualTo(new LevelGenerator.Shortfall(3, true, true));
    }

    @Test
    void outOfTimeItDoesNotClaimThatNoMoreExist() throws IOException {
        AtomicLong nanos = new AtomicLong();
        assertThat(tenLevelsOfOnePress(
                        () -> nanos.addAndGet(Duration.ofMinutes(1).toNanos())))
                .isEqualTo(new LevelGenerator.Shortfall(1, false, true));
    }
}

package io.puzzleq.jobs.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.solver.Grid;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobGeneratorTest {
    private static final Kind DONUT = Kinds.find("donut");
    private static final Kind LIGHTS_OUT = Kinds.find("lights-out");

    @ParameterizedTest
    @CsvSource({"3, 5", "127, 8", "128, 1", "50, 61", "3, 9001"})
    void smallAndLargeBoardsDrawOneNumberForEachCell(int rows, int cols) {
        JobGenerator generator = new JobGenerator(DONUT, new Size(rows, cols), 0, 0.3, FieldValues.DEFAULTS);
        SplittableRandom splitMix = new SplittableRandom(0);
        for (int board = 0; board < 3; board++) {
            assertThat(generator.nextGrid().bits())
                    .isEqualTo(Grid.from(rows, cols, (row, col) -> splitMix.nextDouble() < 0.3));
        }
    }

    @Test
    void aSeedGivesTheSameJobsInEveryRelease() {
        JobGenerator generator = new JobGenerator(DONUT, new Size(2, 8), 0, 0.5, FieldValues.DEFAULTS);
        // Seed 0 is SplitMix64 from state 0, which SplittableRandom also computes today.
        SplittableRandom splitMix = new SplittableRandom(0);
        Grid first = generator.next().puzzle().grid();
        assertThat(first).isEqualTo(Grid.from(2, 8, (row, col) -> splitMix.nextDouble() < 0.5));
        assertThat(new JobGenerator(
                                LIGHTS_OUT,
                                new Size(2, 8),
                                42,
                                0.3,
                                FieldValues.DEFAULTS.with(
                                        LIGHTS_OUT.generatorFields().get(0), true))
                        .next()
                        .puzzle()
                        .grid())
                .hasToString("11100100\n10011110");
    }

    @Test
    void aSeedGivesAVolumeTheCellsOfAGridWithAllItsRows() {
        Cells volume = new JobGenerator(Kinds.find("volume"), new Size(3, 4, 70), 1, 0.5, FieldValues.DEFAULTS)
                .from(2)
                .nextGrid();
        Cells grid = new JobGenerator(DONUT, new Size(12, 70), 1, 0.5, FieldValues.DEFAULTS)
                .from(2)
                .nextGrid();
        assertThat(volume.layers().toPacked()).isEqualTo(grid.bits().toPacked());
    }
}

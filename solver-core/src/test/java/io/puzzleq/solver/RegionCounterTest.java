package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RegionCounterTest {
    static Stream<RegionCounter> everyOption() {
        return Stream.of(Wrap.values())
                .flatMap(wrap -> Stream.of(Connectivity.values())
                        .flatMap(near -> Stream.of(0, 1).map(open -> new RegionCounter(wrap, near, open))));
    }

    @ParameterizedTest
    @MethodSource("everyOption")
    void agreesWithFloodFillAcrossWordEdgesAndOnThinGrids(RegionCounter counter) {
        Random random = new Random(2);
        for (int rows : new int[] {1, 2, 3, 4, 9, 30}) {
            for (int cols : new int[] {1, 2, 3, 5, 8, 63, 64, 65, 127, 128, 129, 200}) {
                for (double density : new double[] {0, 0.1, 0.3, 0.41, 0.5, 0.59, 0.7, 0.9, 1}) {
                    for (int round = 0; round < (rows * cols < 80 ? 8 : 1); round++) {
                        check(counter, RandomGrids.of(random, rows, cols, density));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("everyOption")
    void agreesWithFloodFillOnGridsOfSeveralSlabs(RegionCounter counter) {
        Random random = new Random(3);
        check(counter, RandomGrids.of(random, 600, 300, 0.41));
        check(counter, RandomGrids.of(random, 60_000, 3, 0.5));
        check(counter, RandomGrids.of(random, 140, 1_030, 0.59));
    }

    @ParameterizedTest
    @MethodSource("everyOption")
    void agreesWithFloodFillOnStripesAndRowsThatRepeat(RegionCounter counter) {
        Random random = new Random(4);
        for (int rarity : new int[] {10, 100, 1000}) {
            check(counter, Grid.from(60, 300, (row, col) -> col % 2 == 0 ^ random.nextInt(rarity) == 0));
            check(
                    counter,
                    Grid.from(60, 300, (row, col) -> (row % 3 > 0 || col % 150 == 9) ^ random.nextInt(rarity) == 0));
        }
    }

    private static void check(RegionCounter counter, Grid grid) {
        Set<Axis> wrap = EnumSet.of(Axis.HORIZONTAL, Axis.VERTICAL);
        wrap.removeIf(axis -> axis == Axis.HORIZONTAL
                ? !counter.wrap().horizontal()
                : !counter.wrap().vertical());
        FloodFill expected = new FloodFill(
                Volume.of(grid), wrap, counter.connectivity() == Connectivity.FOUR ? 6 : 26, counter.open());
        Supplier<String> which = () -> counter + " on\n" + grid;
        assertThat(counter.count(grid)).as(which).isEqualTo(expected.regions.size());
        assertThat(counter.labels(grid)).as(which).isEqualTo(expected.labels);
        assertThat(counter.detail(grid))
                .as(which)
                .isEqualTo(new RegionDetail(
                        expected.sizes,
                        expected.winds.contains(Axis.HORIZONTAL),
                        expected.winds.contains(Axis.VERTICAL)));
    }

    /** OEIS A059525. */
    @Test
    void countsTheBoardsWithOneRegion() {
        RegionCounter plane = new RegionCounter(Wrap.NONE, Connectivity.FOUR, 1);
        int[] terms = {1, 13, 218, 11_506, 2_301_877};
        for (int n = 1; n <= terms.length; n++) {
            int side = n;
            long connected = IntStream.range(0, 1 << n * n)
                    .parallel()
                    .filter(bits -> plane.count(Grid.from(side, side, (r, c) -> (bits >> r * side + c & 1) != 0)) == 1)
                    .count();
            assertThat(connected).isEqualTo(terms[n - 1]);
        }
    }
}

package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RegionCounterTest {
    private static final RegionCounter PLANE = new RegionCounter(Wrap.NONE, Connectivity.FOUR, 1);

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
        assertArrayEquals(expected.labels, counter.labels(grid), which);
        assertThat(counter.detail(grid))
                .as(which)
                .isEqualTo(new RegionDetail(
                        expected.sizes,
                        expected.winds.contains(Axis.HORIZONTAL),
                        expected.winds.contains(Axis.VERTICAL)));
    }

    /** The expected numbers are OEIS A059525. */
    @ParameterizedTest
    @CsvSource({"1,1", "2,13", "3,218", "4,11506"})
    void countsTheBoardsWithOneRegion(int side, long expected) {
        assertThat(IntStream.range(0, 1 << side * side)
                        .filter(bits -> hasOneRegion(side, bits))
                        .count())
                .isEqualTo(expected);
    }

    /** The 33 million 5x5 boards take too long, so the smallest of a board's eight images stands for them all. */
    @Test
    void countsTheFiveByFiveBoardsWithOneRegion() {
        int[][][] imageOfRow = new int[8][5][1 << 5];
        for (int symmetry = 0; symmetry < 8; symmetry++) {
            for (int cell = 0; cell < 25; cell++) {
                int row = (symmetry & 1) == 0 ? cell / 5 : 4 - cell / 5;
                int col = (symmetry & 2) == 0 ? cell % 5 : 4 - cell % 5;
                for (int bits = 0; bits < 1 << 5; bits++) {
                    imageOfRow[symmetry][cell / 5][bits] |=
                            (bits >> cell % 5 & 1) << (symmetry < 4 ? 5 * row + col : 5 * col + row);
                }
            }
        }
        int connected = IntStream.range(0, 1 << 25)
                .map(bits -> {
                    int boards = boardsRepresented(bits, imageOfRow);
                    return boards > 0 && hasOneRegion(5, bits) ? boards : 0;
                })
                .sum();
        assertThat(connected).isEqualTo(2_301_877);
    }

    /** The number of distinct images of a board, or 0 if it is not the smallest of them. */
    private static int boardsRepresented(int bits, int[][][] imageOfRow) {
        int unchanged = 1;
        for (int symmetry = 1; symmetry < 8; symmetry++) {
            int image = 0;
            for (int row = 0; row < 5; row++) {
                image |= imageOfRow[symmetry][row][bits >> 5 * row & 31];
            }
            if (image < bits) {
                return 0;
            }
            unchanged += image == bits ? 1 : 0;
        }
        return 8 / unchanged;
    }

    private static boolean hasOneRegion(int side, int bits) {
        return PLANE.count(Grid.from(side, side, (row, col) -> (bits >> row * side + col & 1) != 0)) == 1;
    }
}

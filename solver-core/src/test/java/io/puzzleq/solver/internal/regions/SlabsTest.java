package io.puzzleq.solver.internal.regions;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Thin slabs must find what one whole slab does, which RegionFinderTest compares with a flood fill. */
class SlabsTest {
    static IntStream everyWrapAndReach() {
        return IntStream.range(0, 24);
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndReach")
    void cuttingChangesNothing(int rules) {
        Random random = new Random(rules);
        for (int round = 0; round < 150; round++) {
            int layers = 1 + random.nextInt(12);
            Space space =
                    random(random, layers, 1 + random.nextInt(7), 1 + random.nextInt(round % 4 == 0 ? 140 : 7), rules);
            Slabs thin = new Slabs(space, 1 + random.nextInt(4));
            Atlas cut = new Atlas(thin, Helpers.NONE, true);
            Atlas whole = new Atlas(new Slabs(space, space.layers), Helpers.NONE, true);
            assertThat(RegionCount.of(thin, Helpers.NONE))
                    .isEqualTo(whole.tally().count());
            assertThat(cut.tally().sizes()).isEqualTo(whole.tally().sizes());
            assertThat(List.of(cut.winds(), cut.spans())).isEqualTo(List.of(whole.winds(), whole.spans()));
            assertThat(RegionLabels.of(cut, Helpers.NONE)).isEqualTo(RegionLabels.of(space, Helpers.NONE));
            int most = random.nextInt(20);
            assertThat(table(cut, most)).isEqualTo(table(whole, most));
        }
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndReach")
    void shrinkingChangesNoCount(int rules) {
        Random random = new Random(rules);
        int shrunk = 0;
        for (int cols : new int[] {32, 49, 50, 51, 52, 63, 64, 65, 127, 128, 129, 200}) {
            for (int round = 0; round < 6; round++) {
                Space space = random(random, 1, 100 + random.nextInt(30), cols, rules);
                shrunk += Math.min(1, Shrinking.passesThatPay(space));
                assertThat(RegionCount.of(new Slabs(space, 1 + random.nextInt(150)), Helpers.NONE))
                        .isEqualTo(Atlas.of(space, Helpers.NONE).tally().count());
            }
        }
        assertThat(shrunk).isGreaterThan(20);
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndReach")
    void pairingLayersChangesNoCountInLongRowsOrNearlyRegularOnes(int rules) {
        Random random = new Random(rules);
        for (int round = 0; round < 60; round++) {
            int layers = round % 3 == 0 ? 1 : 4 + random.nextInt(8);
            int rows = 4 + random.nextInt(8);
            int cols = round % 5 == 0 ? 2_000 + random.nextInt(2_500) : 60 + random.nextInt(200);
            Space space = round % 2 == 0
                    ? random(random, layers, rows, cols, rules)
                    : stripes(random, layers, rows, cols, rules);
            assertThat(RegionCount.of(new Slabs(space, 3 + random.nextInt(9)), Helpers.NONE))
                    .isEqualTo(Atlas.of(space, Helpers.NONE).tally().count());
        }
    }

    /** With a few flaws. */
    private static Space stripes(Random random, int layers, int rows, int cols, int rules) {
        BitMatrix bits = BitMatrix.blank(layers * rows, cols);
        int period = 2 + random.nextInt(random.nextBoolean() ? 3 : 200);
        int rarity = 20 << random.nextInt(8);
        for (int cell = 0; cell < layers * rows * cols; cell++) {
            if (cell % cols % period == 0 ^ random.nextInt(rarity) == 0) {
                bits.flip(cell / cols, cell % cols);
            }
        }
        return Space.of(bits, layers, rules % 8, 1 + rules / 8, random.nextInt(2));
    }

    private static Space random(Random random, int layers, int rows, int cols, int rules) {
        BitMatrix bits = BitMatrix.blank(layers * rows, cols);
        double density = random.nextDouble() * (layers > 1 && random.nextBoolean() ? 0.3 : 1);
        for (int cell = 0; cell < layers * rows * cols; cell++) {
            if (random.nextDouble() >= density) {
                bits.flip(cell / cols, cell % cols);
            }
        }
        return Space.of(bits, layers, rules % 8, 1 + rules / 8, 0);
    }

    private static List<String> table(Atlas atlas, int most) {
        List<String> lines = new ArrayList<>();
        for (RegionTable.Row row : RegionTable.largest(atlas, most)) {
            for (int axis = 0; axis < 3; axis++) {
                String place =
                        row.winds(axis) ? "winds" : row.start(axis) + "+" + row.extent(axis) + " " + row.centroid(axis);
                lines.add(row.label() + " " + row.size() + " " + place);
            }
        }
        return lines;
    }
}

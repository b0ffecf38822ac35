package io.puzzleq.solver.internal.regions;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Thin slabs must find what one whole slab does, which RegionFinderTest compares with a flood fill. */
class SlabDecompositionTest {
    static IntStream everyWrapAndConnectivity() {
        return IntStream.range(0, 24);
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndConnectivity")
    void thinSlabsAgreeWithOneSlab(int rules) {
        SplittableRandom random = new SplittableRandom(rules);
        for (int round = 0; round < 150; round++) {
            int layers = 1 + random.nextInt(12);
            Lattice lattice =
                    random(random, layers, 1 + random.nextInt(7), 1 + random.nextInt(round % 4 == 0 ? 140 : 7), rules);
            SlabDecomposition thin = new SlabDecomposition(lattice, 1 + random.nextInt(4));
            SlabDecomposition whole = new SlabDecomposition(lattice, lattice.layers);
            assertThat(SlabRegionCounter.of(thin, HelperThreads.NONE)).isEqualTo(count(lattice));
            RegionFilter bySize = RegionFilter.ALL.withMinSize(random.nextInt(5));
            for (RegionFilter filter : List.of(
                    RegionFilter.ALL, bySize, bySize.keepingLargest(), bySize.keepingConnected(random.nextInt(3)))) {
                int maxRegions = random.nextInt(20);
                assertThat(describe(thin, filter, maxRegions))
                        .as("round %d, %s", round, filter)
                        .isEqualTo(describe(whole, filter, maxRegions));
            }
        }
    }

    private static long count(Lattice lattice) {
        return SlabJoiner.measure(lattice, RegionFilter.ALL, HelperThreads.NONE).count();
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndConnectivity")
    void shrinkingChangesNoCount(int rules) {
        SplittableRandom random = new SplittableRandom(rules);
        int shrunk = 0;
        for (int cols : new int[] {32, 49, 50, 51, 52, 63, 64, 65, 127, 128, 129, 200}) {
            for (int round = 0; round < 6; round++) {
                Lattice lattice = random(random, 1, 100 + random.nextInt(30), cols, rules);
                shrunk += Math.min(1, LevialdiShrinker.worthwhilePasses(lattice));
                assertThat(SlabRegionCounter.of(
                                new SlabDecomposition(lattice, 1 + random.nextInt(150)), HelperThreads.NONE))
                        .isEqualTo(count(lattice));
            }
        }
        assertThat(shrunk).isGreaterThan(20);
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndConnectivity")
    void pairingLayersChangesNoCountInLongRowsOrNearlyRegularOnes(int rules) {
        SplittableRandom random = new SplittableRandom(rules);
        for (int round = 0; round < 60; round++) {
            int layers = round % 3 == 0 ? 1 : 4 + random.nextInt(8);
            int rows = 4 + random.nextInt(8);
            int cols = round % 5 == 0 ? 2_000 + random.nextInt(2_500) : 60 + random.nextInt(200);
            Lattice lattice = round % 2 == 0
                    ? random(random, layers, rows, cols, rules)
                    : stripes(random, layers, rows, cols, rules);
            assertThat(SlabRegionCounter.of(new SlabDecomposition(lattice, 3 + random.nextInt(9)), HelperThreads.NONE))
                    .isEqualTo(count(lattice));
        }
    }

    /** Vertical stripes with a few cells flipped. */
    private static Lattice stripes(SplittableRandom random, int layers, int rows, int cols, int rules) {
        BitMatrix bits = BitMatrix.blank(layers * rows, cols);
        int period = 2 + random.nextInt(random.nextBoolean() ? 3 : 200);
        int rarity = 20 << random.nextInt(8);
        for (int cell = 0; cell < layers * rows * cols; cell++) {
            if (cell % cols % period == 0 ^ random.nextInt(rarity) == 0) {
                bits.flip(cell / cols, cell % cols);
            }
        }
        return Lattice.of(bits, layers, rules % 8, 1 + rules / 8, random.nextInt(2));
    }

    private static Lattice random(SplittableRandom random, int layers, int rows, int cols, int rules) {
        BitMatrix bits = BitMatrix.blank(layers * rows, cols);
        double density = random.nextDouble() * (layers > 1 && random.nextBoolean() ? 0.3 : 1);
        for (int cell = 0; cell < layers * rows * cols; cell++) {
            if (random.nextDouble() >= density) {
                bits.flip(cell / cols, cell % cols);
            }
        }
        return Lattice.of(bits, layers, rules % 8, 1 + rules / 8, 0);
    }

    private static List<String> describe(SlabDecomposition slabs, RegionFilter filter, int maxRegions) {
        RegionStatistics statistics = SlabJoiner.measure(slabs, filter, HelperThreads.NONE);
        List<String> lines = new ArrayList<>(
                List.of(statistics.sizes() + " " + statistics.cells() + " " + statistics.windingRank()));
        IntStream.range(0, 3).forEach(axis -> lines.add("connected " + statistics.connectedCells(slabs.lattice, axis)));
        LongBuffer labels = LongBuffer.allocate((int) slabs.lattice.cells());
        RegionLabeller.stream(
                new RegionNumbering(() -> slabs, filter.after(statistics), HelperThreads.NONE, false), labels::put);
        lines.add(Arrays.toString(labels.array()));
        RegionNumbering numbering =
                new RegionNumbering(() -> slabs, filter.after(statistics), HelperThreads.NONE, true);
        for (RegionTable.Entry entry : RegionTable.largest(numbering, statistics, maxRegions)) {
            for (int axis = 0; axis < 3; axis++) {
                String place = entry.winds(axis)
                        ? "winds"
                        : entry.start(axis) + "+" + entry.extent(axis) + " " + entry.centroid(axis);
                lines.add(entry.label() + " " + entry.size() + " " + entry.spans(axis) + " " + place);
            }
        }
        return lines;
    }
}

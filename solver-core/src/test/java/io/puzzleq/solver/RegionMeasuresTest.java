package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.puzzleq.solver.internal.BitMatrix;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RegionMeasuresTest {
    private static final Executor THREADS = task -> new Thread(task).start();

    /** Gives its layers only in order, and fills the padding with ones. */
    private static final class Source implements LayerSource {
        private final int[] sides;
        private final IntFunction<long[]> wordsOfLayer;
        private int next;
        int reads;

        Source(int layers, int rows, int cols, IntFunction<long[]> wordsOfLayer) {
            sides = new int[] {layers, rows, cols};
            this.wordsOfLayer = wordsOfLayer;
        }

        static Source of(Volume volume) {
            return new Source(volume.layers(), volume.rows(), volume.cols(), layer -> {
                BitMatrix bits = volume.layer(layer).bits;
                IntStream.rangeClosed(1, bits.rows())
                        .forEach(row -> bits.words()[row * bits.stride() - 1] |= ~BitMatrix.lastWordMask(bits.cols()));
                return bits.words();
            });
        }

        @Override
        public int layers() {
            return sides[0];
        }

        @Override
        public int rows() {
            return sides[1];
        }

        @Override
        public int cols() {
            return sides[2];
        }

        @Override
        public void read(int layer, long[] words, int offset) {
            assertThat(layer).isEqualTo(next);
            next = (next + 1) % layers();
            reads++;
            long[] layerWords = wordsOfLayer.apply(layer);
            System.arraycopy(layerWords, 0, words, offset, layerWords.length);
        }
    }

    @ParameterizedTest
    @MethodSource("io.puzzleq.solver.RegionFinderTest#everyWrapAndConnectivity")
    void whatIsKeptAgreesWithFloodFill(Set<Axis> wrap, int neighbours) {
        Random random = new Random(neighbours);
        for (int round = 0; round < 120; round++) {
            double density = random.nextDouble() * (neighbours == 6 ? 0.7 : 0.35);
            // Only this volume is cut into several slabs.
            boolean isLarge = round == 119 && wrap.size() % 3 == 0 && neighbours == 6;
            Volume volume = Volume.from(
                    isLarge ? 270 : 1 + random.nextInt(6),
                    isLarge ? 16 : 1 + random.nextInt(6),
                    isLarge ? 70 : 1 + random.nextInt(6),
                    (z, y, x) -> random.nextDouble() < (isLarge ? 0.33 : density));
            FloodFill all = new FloodFill(volume, wrap, neighbours, 1);
            int minSize = random.nextInt(4);
            Axis axis = Axis.values()[random.nextInt(3)];
            RegionFinder finder = RegionFinder.of(wrap, neighbours, 1).withMinSize(minSize);
            List<Region> large = all.regions.stream()
                    .filter(region -> region.size() >= minSize)
                    .toList();
            check(volume, all, finder, large);
            check(volume, all, finder.keepingLargest(), large.stream().limit(1).toList());
            check(
                    volume,
                    all,
                    finder.keepingConnected(axis),
                    large.stream()
                            .filter(region ->
                                    all.connectedByLabel.get(region.label()).contains(axis))
                            .toList());
        }
    }

    private static void check(Volume volume, FloodFill all, RegionFinder finder, List<Region> kept) {
        int[] oldLabels = kept.stream().mapToInt(Region::label).sorted().toArray();
        IntUnaryOperator newLabel = old -> Math.max(0, Arrays.binarySearch(oldLabels, old) + 1);
        int[] labels = IntStream.of(all.labels).map(newLabel).toArray();
        assertArrayEquals(labels, finder.labels(volume), volume::toString);
        assertThat(finder.count(Source.of(volume))).isEqualTo(kept.size()).isEqualTo(finder.count(volume));
        for (RegionMeasures measures : List.of(finder.measure(volume), finder.measure(Source.of(volume)))) {
            assertThat(measures.openCells())
                    .isEqualTo(kept.stream().mapToLong(Region::size).sum());
            assertThat(measures.windingRank())
                    .as(volume::toString)
                    .isEqualTo(kept.stream()
                            .mapToInt(region -> all.windingRankByLabel.get(region.label()))
                            .max()
                            .orElse(0));
            for (Axis axis : Axis.values()) {
                assertThat(measures.connectedCells(axis))
                        .isEqualTo(kept.stream()
                                .filter(region ->
                                        all.connectedByLabel.get(region.label()).contains(axis))
                                .mapToLong(Region::size)
                                .sum());
            }
            assertThat(measures.largest(Integer.MAX_VALUE))
                    .isEqualTo(kept.stream()
                            .map(region -> new MeasuredRegion(
                                    newLabel.applyAsInt(region.label()),
                                    region.size(),
                                    region.extents(),
                                    all.connectedByLabel.get(region.label()).stream()
                                            .filter(axis -> !region.winds(axis))
                                            .collect(Collectors.toSet())))
                            .toList());
            LongBuffer streamed = LongBuffer.allocate(labels.length);
            measures.labels(streamed::put);
            assertArrayEquals(IntStream.of(labels).asLongStream().toArray(), streamed.array());
        }
    }

    @Test
    void helpersReadEachLayerOnceAndAllStopAtAFailure() {
        byte[] packed = new byte[600 * 120 * 16];
        new Random(6).nextBytes(packed);
        Volume volume = Volume.fromPacked(600, 120, 125, packed);
        RegionFinder finder = RegionFinder.of(EnumSet.allOf(Axis.class), 6, 0);
        Source source = Source.of(volume);
        assertThat(finder.withHelpers(THREADS, 3).count(source)).isEqualTo(finder.count(volume));
        assertThat(finder.withHelpers(THREADS, 3).measure(source).sizes())
                .isEqualTo(finder.measure(volume).sizes());
        assertThat(source.reads).isEqualTo(2 * 600);

        Source broken = new Source(600, 120, 125, layer -> {
            if (layer == 200) {
                throw new IllegalStateException("cut short");
            }
            return new long[240];
        });
        assertThatThrownBy(() -> finder.withHelpers(THREADS, 3).measure(broken)).hasMessage("cut short");
    }

    @Test
    void aCountAndASizePastTheRangeOfAnIntAreRight() {
        long[][] checkerboard = new long[2][1024 * 16];
        IntBinaryOperator parity = (layer, word) -> (layer + word / 16) % 2;
        IntStream.range(0, 2)
                .forEach(layer -> Arrays.setAll(
                        checkerboard[layer], word -> 0x5555_5555_5555_5555L << parity.applyAsInt(layer, word)));
        RegionFinder finder = RegionFinder.of(Set.of(), 6, 0);
        assertThat(finder.count(new Source(4100, 1024, 1024, layer -> checkerboard[layer % 2])))
                .isEqualTo(4100L << 19);

        long[] blank = new long[1024 * 16];
        RegionMeasures one = finder.measure(new Source(2100, 1024, 1024, layer -> blank));
        assertThat(one.sizes()).isEqualTo(Map.of(2100L << 20, 1L));
        assertThat(one.connectedCells(Axis.DEPTH)).isEqualTo(2100L << 20);
    }
}

package io.puzzleq.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RegionFinderTest {
    static Stream<Arguments> everyWrapAndConnectivity() {
        return IntStream.range(0, 8)
                .boxed()
                .flatMap(axes -> Stream.of(6, 18, 26).map(neighbours -> {
                    Set<Axis> wrap = EnumSet.allOf(Axis.class);
                    wrap.removeIf(axis -> (axes >> axis.ordinal() & 1) == 0);
                    return Arguments.of(wrap, neighbours);
                }));
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndConnectivity")
    void agreesWithFloodFillAtWordEdgesAndWithSidesOfOneAndTwo(Set<Axis> wrap, int neighbours) {
        Random random = new Random(5);
        for (int layers : new int[] {1, 2, 3, 6}) {
            for (int rows : new int[] {1, 2, 3, 5}) {
                for (int cols : new int[] {1, 2, 3, 6, 63, 64, 65, 128, 129}) {
                    for (int round = 0; round < (cols < 10 ? 12 : 2); round++) {
                        int open = random.nextInt(2);
                        double density = random.nextDouble() * (random.nextBoolean() ? 0.3 : 1);
                        Volume volume = Volume.from(
                                layers, rows, cols, (z, y, x) -> random.nextDouble() < density == (open == 1));
                        check(volume, wrap, neighbours, open, random.nextInt(8));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("everyWrapAndConnectivity")
    void agreesWithFloodFillWhereLayersRepeat(Set<Axis> wrap, int neighbours) {
        Random random = new Random(7);
        for (int round = 0; round < 20; round++) {
            int rows = 1 + random.nextInt(4);
            int cols = 1 + random.nextInt(200);
            double density = random.nextDouble();
            Grid[] layers = new Grid[2 + random.nextInt(8)];
            for (int layer = 0; layer < layers.length; layer++) {
                layers[layer] = layer > 0 && random.nextBoolean()
                        ? layers[layer - 1]
                        : RandomGrids.of(random, rows, cols, density);
            }
            check(Volume.of(layers), wrap, neighbours, 1, 3);
        }
    }

    private static void check(Volume volume, Set<Axis> wrap, int neighbours, int open, int maxRegions) {
        FloodFill expected = new FloodFill(volume, wrap, neighbours, open);
        RegionFinder finder = RegionFinder.of(wrap, neighbours, open);
        RegionSurvey survey = finder.survey(volume);
        Supplier<String> which = () -> "open " + open + " in\n" + volume;
        assertThat(finder.count(volume))
                .as(which)
                .isEqualTo(expected.regions.size())
                .isEqualTo(survey.count());
        IntBuffer streamed = IntBuffer.allocate(expected.labels.length);
        survey.labels(streamed::put);
        assertArrayEquals(expected.labels, finder.labels(volume), which);
        assertArrayEquals(expected.labels, streamed.array(), which);
        IntBuffer inOnePass = IntBuffer.allocate(expected.labels.length);
        finder.labels(volume, inOnePass::put);
        assertArrayEquals(expected.labels, inOnePass.array(), which);
        assertThat(survey.sizes()).as(which).isEqualTo(expected.sizes);
        assertThat(survey.largestSize()).as(which).isEqualTo(expected.sizes.isEmpty() ? 0 : expected.sizes.lastKey());
        assertThat(Stream.of(Axis.values()).filter(survey::winds).toList())
                .as(which)
                .isEqualTo(List.copyOf(expected.winds));
        assertThat(Stream.of(Axis.values()).filter(survey::spans).toList())
                .as(which)
                .isEqualTo(List.copyOf(expected.spans));
        assertThat(survey.largest(Integer.MAX_VALUE)).as(which).isEqualTo(expected.regions);
        assertThat(survey.largest(maxRegions))
                .as(which)
                .isEqualTo(expected.regions.stream().limit(maxRegions).toList());
    }

    @Test
    void measuresARegionAcrossASeamInOnePieceAndLongerThanTheSide() {
        Volume coil = Volume.of(Grid.parse("0011", "1001", "1100", "0111", "0000"));
        assertThat(RegionFinder.of(Set.of(Axis.HORIZONTAL), 6, 1).survey(coil).largest(5))
                .containsExactly(new Region(
                        1,
                        9,
                        Map.of(
                                Axis.DEPTH, new Region.Extent(0, 1, 0),
                                Axis.VERTICAL, new Region.Extent(0, 4, 15 / 9.0),
                                Axis.HORIZONTAL, new Region.Extent(2, 6, 3 / 9.0))));
    }

    @Test
    void helperThreadsDoNotChangeResults() {
        byte[] packed = new byte[300 * 120 * 16];
        new Random(6).nextBytes(packed);
        Volume volume = Volume.fromPacked(300, 120, 125, packed);
        RegionFinder alone = RegionFinder.of(EnumSet.allOf(Axis.class), 6, 1);
        AtomicInteger asked = new AtomicInteger();
        RegionFinder helped = alone.withHelpers(
                task -> {
                    asked.incrementAndGet();
                    new Thread(task).start();
                },
                3);
        assertThat(helped.count(volume)).isEqualTo(alone.count(volume));
        assertThat(helped.survey(volume).largest(50))
                .isEqualTo(alone.survey(volume).largest(50));
        assertThat(Arrays.mismatch(helped.labels(volume), alone.labels(volume))).isEqualTo(-1);
        assertThat(asked).hasPositiveValue();
    }

    @Test
    void volumesKeepTheirCellsAndRefuseBadShapes() {
        Volume volume = Volume.of(Grid.parse("100", "011"), Grid.parse("001", "110"));
        assertThat(volume.toPacked()).containsExactly(0x80, 0x60, 0x20, 0xC0);
        assertThat(Volume.fromPacked(2, 2, 3, volume.toPacked()))
                .isEqualTo(volume)
                .hasToString("100\n011\n\n001\n110");
        assertThatThrownBy(() -> Volume.of(Grid.parse("1"), Grid.parse("10"))).hasMessage("layer 1 is not 1x1");
        assertThatThrownBy(() -> Volume.fromPacked(600, 600, 600, new byte[0])).hasMessageEndingWith("not 600x600x600");
        assertThatThrownBy(() -> RegionFinder.of(Set.of(), 8, 1)).hasMessageContaining("6, 18 or 26");
    }
}

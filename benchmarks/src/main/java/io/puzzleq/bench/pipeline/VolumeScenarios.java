package io.puzzleq.bench.pipeline;

import io.puzzleq.solver.Axis;
import io.puzzleq.solver.Connectivity;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.Volume;
import io.puzzleq.solver.Wrap;
import java.nio.file.Files;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Times the solver library on large volumes that wrap on every axis.
 *
 * <p>The baseline is SciPy, on the Python that {@code -Dpython} names. It doesn't wrap, and its output array is
 * allocated before it is timed.
 */
final class VolumeScenarios {
    private static final int SIDE = 512;
    private static final String SCIPY = """
    import sys, time, numpy
    from scipy import ndimage
    cells = numpy.unpackbits(numpy.fromfile(sys.argv[1], numpy.uint8)).reshape(512, 512, 512).view(bool)
    labels, near = numpy.ones(cells.shape, numpy.int32), ndimage.generate_binary_structure(3, 1 if sys.argv[2] == "6" else 3)
    start = time.perf_counter()
    count = ndimage.label(cells, near, labels)
    print(count, 1000 * (time.perf_counter() - start))
    """;

    private VolumeScenarios() {}

    private static Volume noise(int layers, int side, double open) {
        SplittableRandom random = new SplittableRandom(1);
        return Volume.from(layers, side, side, (layer, row, col) -> random.nextDouble() < open);
    }

    /** Makes overlapping balls of rock, as in a sandstone, which leave about a third of the cells as pores. */
    private static Volume pores() {
        int radius = 8;
        BitSet rock = new BitSet();
        SplittableRandom random = new SplittableRandom(1);
        for (int ball = 0; ball < 75_000; ball++) {
            int[] centre = random.ints(3, 0, SIDE).toArray();
            for (int z = -radius; z <= radius; z++) {
                for (int y = -radius; y <= radius; y++) {
                    int row = (Math.floorMod(centre[0] + z, SIDE) * SIDE + Math.floorMod(centre[1] + y, SIDE)) * SIDE;
                    for (int x = -radius; x <= radius; x++) {
                        if (x * x + y * y + z * z <= radius * radius) {
                            rock.set(row + Math.floorMod(centre[2] + x, SIDE));
                        }
                    }
                }
            }
        }
        return Volume.from(SIDE, SIDE, SIDE, (layer, row, col) -> !rock.get((layer * SIDE + row) * SIDE + col));
    }

    private static RegionFinder wrappingFinder(int neighbours) {
        return RegionFinder.of(EnumSet.allOf(Axis.class), neighbours, 1);
    }

    /** Runs the work twice first, so that the JIT has compiled it. */
    private static Map.Entry<String, BenchmarkCluster.Measurement> timed(String name, Runnable work) {
        work.run();
        work.run();
        return Map.entry(name, () -> {
            System.gc();
            long start = System.nanoTime();
            work.run();
            return 1000 * BenchmarkCluster.secondsSince(start);
        });
    }

    static void againstSciPy(BenchmarkCluster cluster) throws Exception {
        for (String name : List.of("noise", "pores")) {
            Volume volume = name.equals("noise") ? noise(SIDE, SIDE, 0.31) : pores();
            Files.write(cluster.sandbox.path(name), volume.toPacked());
            for (int neighbours : new int[] {6, 26}) {
                System.out.println("-- " + name + ", " + volume.count() / (SIDE * SIDE * SIDE / 100) + " % open, "
                        + neighbours + " neighbours");
                int countWithoutWrap = RegionFinder.of(Set.of(), neighbours, 1).count(volume);
                BenchmarkCluster.Measurement sciPy = () -> {
                    String[] output = cluster.sandbox
                            .start(List.of(System.getProperty("python", "python3"), "-c", SCIPY, name, "" + neighbours))
                            .expect(0)
                            .out()
                            .split(" ");
                    if (Integer.parseInt(output[0]) != countWithoutWrap) {
                        throw new IllegalStateException("SciPy counts a different number of regions without wrap");
                    }
                    return Double.parseDouble(output[1]);
                };
                RegionFinder finder = wrappingFinder(neighbours);
                double[] millis = BenchmarkCluster.measureMedians(
                        "ms",
                        List.of(
                                timed("count", () -> finder.count(volume)),
                                timed("labels", () -> finder.labels(volume)),
                                Map.entry("SciPy", sciPy)));
                BenchmarkCluster.printRatio("count against SciPy", millis[2] / millis[0]);
                BenchmarkCluster.printRatio("labels against SciPy", millis[2] / millis[1]);
            }
        }
    }

    static void scaling() throws Exception {
        Volume large = noise(SIDE, SIDE, 0.31);
        Volume small = noise(SIDE / 4, SIDE / 4, 0.31);
        for (int neighbours : new int[] {6, 26}) {
            RegionFinder finder = wrappingFinder(neighbours);
            double[] millis = BenchmarkCluster.measureMedians(
                    "ms",
                    List.of(
                            timed("512 cubed, " + neighbours + " neighbours", () -> finder.count(large)),
                            timed(
                                    "128 cubed, 64 times",
                                    () -> IntStream.range(0, 64).forEach(time -> finder.count(small)))));
            BenchmarkCluster.printRatio("time for a cell, large against small", millis[0] / millis[1]);
        }
        compareTwoThreadsWithOne("512 cubed", wrappingFinder(6), large);
        compareTwoThreadsWithOne(
                "512 cubed, empty past a quarter",
                wrappingFinder(6),
                Volume.from(SIDE, SIDE, SIDE, (layer, row, col) -> layer < SIDE / 4 && large.get(layer, row, col)));
        compareTwoThreadsWithOne(
                "10,000x10,000", new RegionCounter(Wrap.BOTH, Connectivity.FOUR, 1).finder(), noise(1, 10_000, 0.59));
    }

    private static void compareTwoThreadsWithOne(String name, RegionFinder singleThreaded, Volume volume)
            throws Exception {
        RegionFinder twoThreaded = singleThreaded.withHelpers(task -> new Thread(task).start(), 1);
        double[] millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        timed(name + ": count", () -> singleThreaded.count(volume)),
                                timed("on two threads", () -> twoThreaded.count(volume)),
                        timed("detail", () -> singleThreaded.survey(volume)),
                                timed("on two threads", () -> twoThreaded.survey(volume))));
        BenchmarkCluster.printRatio("count, two threads against one", millis[0] / millis[1]);
        BenchmarkCluster.printRatio("detail, two threads against one", millis[2] / millis[3]);
    }
}

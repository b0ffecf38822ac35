package io.puzzleq.bench.pipeline;

import io.puzzleq.harness.Sandbox;
import io.puzzleq.solver.LayerSource;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.RegionMeasures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Times the whole {@code solve} command on large scans of raw bytes. The baseline needs {@code -Dpython} to name a Python with SciPy. */
final class ScanScenarios {
    private static final String SOLVE = "puzzleq solve --kind volume --wrap none --open 1 --format raw ";
    private static final String SCIPY = """
            import numpy
            from scipy import ndimage
            print(ndimage.label(numpy.fromfile("noise.raw", numpy.uint8).reshape(1024, 1024, 1024))[1])
            """;

    private ScanScenarios() {}

    private static void write(Sandbox sandbox, String name, int rows, int cols, IntFunction<IntPredicate> cellsOfRow)
            throws IOException {
        byte[] bytes = new byte[cols];
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(sandbox.path(name)), 1 << 20)) {
            for (int row = 0; row < rows; row++) {
                IntPredicate isOpen = cellsOfRow.apply(row);
                for (int col = 0; col < cols; col++) {
                    bytes[col] = (byte) (isOpen.test(col) ? 1 : 0);
                }
                out.write(bytes);
            }
        }
    }

    private static void writeNoise(Sandbox sandbox, String name, int layers, int side) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        write(sandbox, name, layers * side, side, row -> col -> random.nextInt(100) < 31);
    }

    private static Map.Entry<String, BenchmarkCluster.Measurement> timed(
            BenchmarkCluster cluster, String name, String command, double unitsPerSecond) {
        return Map.entry(name, () -> {
            long start = System.nanoTime();
            CommandLineScenarios.shell(cluster, command).expect(0);
            return BenchmarkCluster.secondsSince(start) * unitsPerSecond;
        });
    }

    static void againstSciPy(BenchmarkCluster cluster) throws Exception {
        writeNoise(cluster.sandbox, "noise.raw", 1024, 1024);
        cluster.sandbox.env("JAVA_OPTS", "-Xmx512m");
        String count = SOLVE + "--size 1024x1024x1024 --output answers noise.raw";
        double[] seconds = BenchmarkCluster.measureMedians(
                "s",
                List.of(
                        timed(
                                cluster,
                                "SciPy",
                                System.getProperty("python", "python3") + " " + cluster.sandbox.write("label.py", SCIPY)
                                        + " >theirs",
                                1),
                        timed(cluster, "count", count + " >ours", 1),
                        timed(cluster, "count on one core", "taskset -c 0 " + count, 1)));
        CommandLineScenarios.shell(cluster, "cmp ours theirs").expect(0);
        BenchmarkCluster.printRatio("count against SciPy", seconds[0] / seconds[1]);
        BenchmarkCluster.printRatio("on one core", seconds[0] / seconds[2]);
    }

    /** The large volume is 50 layers of noise, 40 times over. */
    static void fromAPipe(BenchmarkCluster cluster) throws Exception {
        writeNoise(cluster.sandbox, "small.raw", 512, 512);
        writeNoise(cluster.sandbox, "part.raw", 50, 2000);
        cluster.sandbox.env("JAVA_OPTS", "-Xmx512m");
        double[] nanos = BenchmarkCluster.measureMedians(
                "ns a cell",
                List.of(
                        timed(
                                cluster,
                                "512 cubed",
                                "cat small.raw | " + SOLVE + "--detail --size 512x512x512",
                                1e9 / Math.pow(512, 3)),
                        timed(
                                cluster,
                                "2000 cubed",
                                "for i in $(seq 40); do cat part.raw; done | " + SOLVE
                                        + "--detail --size 2000x2000x2000",
                                1e9 / Math.pow(2000, 3))));
        BenchmarkCluster.printRatio("time for a cell, large against small", nanos[1] / nanos[0]);

        write(cluster.sandbox, "checkerboard.raw", 512 * 512, 512, row -> col -> (row / 512 + row + col) % 2 == 0);
        cluster.sandbox.env("JAVA_OPTS", "-Xmx256m");
        BenchmarkCluster.measureMedians(
                "s",
                List.of(timed(
                        cluster,
                        "checkerboard in 256 MiB",
                        SOLVE + "--detail --size 512x512x512 checkerboard.raw | grep -F '[[1,67108864]]'",
                        1)));
    }

    /** Checks the labels of a checkerboard with more regions than an int can count. They would fill a file of 34 GB. */
    static void manyLabels() {
        int side = 256;
        int layers = 65_600;
        long start = System.nanoTime();
        RegionMeasures measures = RegionFinder.of(Set.of(), 6, 1).measure(new Checkerboard(layers, side, side));
        long[] last = {0};
        measures.labels(block -> {
            while (block.hasRemaining()) {
                long label = block.get();
                if (label != 0 && label != ++last[0]) {
                    throw new IllegalStateException("label " + label + " stands where " + last[0] + " should");
                }
            }
        });
        if (last[0] != measures.count() || last[0] != (long) layers * side * side / 2) {
            throw new IllegalStateException(last[0] + " labels for " + measures.count() + " regions");
        }
        System.out.printf(
                Locale.ROOT, "%,d labels in order, in %.0f s%n", last[0], BenchmarkCluster.secondsSince(start));
    }

    private record Checkerboard(int layers, int rows, int cols) implements LayerSource {
        @Override
        public void read(int layer, long[] words, int offset) {
            for (int row = 0, stride = cols / Long.SIZE; row < rows; row++) {
                Arrays.fill(
                        words,
                        offset + row * stride,
                        offset + (row + 1) * stride,
                        0x5555_5555_5555_5555L << (layer + row) % 2);
            }
        }
    }
}

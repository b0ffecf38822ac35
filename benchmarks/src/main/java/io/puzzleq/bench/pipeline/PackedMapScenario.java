package io.puzzleq.bench.pipeline;

import java.util.List;
import java.util.Map;

/**
 * Compares the solve command on one core, reading included, with OpenCV's labelling of maps that are already in memory.
 * OpenCV runs on the Python that {@code -Dpython} names.
 */
final class PackedMapScenario {
    private static final int MAPS = 4000;
    private static final int SIDE = 1000;
    private static final String OPENCV = """
    import sys, time, numpy, cv2
    cv2.setNumThreads(1)
    side, random, seconds = int(sys.argv[1]), numpy.random.default_rng(1), 0
    labels = numpy.ones((side, side), numpy.int32)
    for _ in range(int(sys.argv[2])):
        cells = random.integers(0, 2, (side, side), numpy.uint8)
        start = time.perf_counter()
        cv2.connectedComponents(cells, labels, 4, cv2.CV_32S)
        seconds += time.perf_counter() - start
    print(cv2.__version__, 1000 * seconds)
    """;

    private PackedMapScenario() {}

    static void againstOpenCv(BenchmarkCluster cluster) throws Exception {
        String file = cluster.generate("--kind donut --size " + SIDE + " --count " + MAPS);
        double[] millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        CommandLineScenarios.timed(
                                cluster, "solve", "taskset -c 0 puzzleq solve " + file + " >/dev/null", 0),
                        Map.entry("OpenCV, from a tenth of the maps", () -> openCvMillis(cluster))));
        BenchmarkCluster.printRatio("solve against OpenCV", millis[1] / millis[0]);
    }

    private static double openCvMillis(BenchmarkCluster cluster) throws Exception {
        String[] output = cluster.sandbox
                .start(List.of(System.getProperty("python", "python3"), "-c", OPENCV, "" + SIDE, "" + MAPS / 10))
                .expect(0)
                .out()
                .split(" ");
        System.out.println("  OpenCV " + output[0]);
        return 10 * Double.parseDouble(output[1]);
    }
}

package io.puzzleq.bench.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Random;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/**
 * Compares the solve command on one core, reading included, with OpenCV's labelling of maps that are already in memory.
 */
final class PackedMapScenario {
    private static final int MAPS = 4000;
    private static final int SIDE = 1000;

    private PackedMapScenario() {}

    static void againstOpenCv(BenchmarkCluster cluster) throws Exception {
        String file = cluster.generate("--kind donut --size " + SIDE + " --count " + MAPS);
        double[] millis = BenchmarkCluster.measureMedians(
                "ms",
                List.of(
                        CommandLineScenarios.timed(
                                cluster, "solve", "taskset -c 0 puzzleq solve " + file + " >/dev/null", 0),
                        Map.entry("OpenCV, from a tenth of the maps", PackedMapScenario::openCvMillis)));
        BenchmarkCluster.printRatio("solve against OpenCV", millis[1] / millis[0]);
    }

    private static double openCvMillis() {
        OpenCV.loadLocally();
        Core.setNumThreads(1);
        Random random = new Random(1);
        Mat map = new Mat(SIDE, SIDE, CvType.CV_8U);
        Mat labels = new Mat();
        byte[] cells = new byte[SIDE * SIDE];
        double seconds = 0;
        for (int i = 0; i < MAPS / 10; i++) {
            for (int cell = 0; cell < cells.length; cell++) {
                cells[cell] = (byte) random.nextInt(2);
            }
            map.put(0, 0, cells);
            long start = System.nanoTime();
            Imgproc.connectedComponents(map, labels, 4, CvType.CV_32S);
            seconds += BenchmarkCluster.secondsSince(start);
        }
        return 10 * seconds * 1000;
    }
}

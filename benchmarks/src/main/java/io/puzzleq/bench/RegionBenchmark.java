package io.puzzleq.bench;

import boofcv.alg.filter.binary.LinearContourLabelChang2004;
import boofcv.struct.ConfigLength;
import boofcv.struct.ConnectRule;
import boofcv.struct.image.GrayS32;
import boofcv.struct.image.GrayU8;
import io.puzzleq.solver.Connectivity;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.Wrap;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Regions of a 1000x1000 map. Both rivals write a label image, into a buffer that they keep, and neither wraps. Run:
 * {@code benchmarks/run jmh RegionBenchmark}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 3,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
public class RegionBenchmark {
    /** This many maps have too many cells for a branch predictor to learn. */
    private static final int INPUTS = 8;

    private static final RegionCounter TORUS = new RegionCounter(Wrap.BOTH, Connectivity.FOUR, 1);

    @Param({"10", "50", "59", "90", "blobs", "stripes", "checkerboard", "spiral"})
    public String map;

    @Param({"count", "openCv", "labels", "boofCv"})
    public String tool;

    private final Grid[] grids = new Grid[INPUTS];
    private final Mat[] mats = new Mat[INPUTS];
    private final GrayU8[] images = new GrayU8[INPUTS];
    private final GrayS32 boofLabels = new GrayS32(RegionMaps.SIDE, RegionMaps.SIDE);
    private final LinearContourLabelChang2004 boof = new LinearContourLabelChang2004(ConnectRule.FOUR);
    private Mat cvLabels;
    private int input;

    @Setup
    public void drawMaps() {
        OpenCV.loadLocally();
        Core.setNumThreads(1);
        cvLabels = new Mat();
        boof.setMaxContourLength(ConfigLength.fixed(0)); // labels only, with no contours stored
        boof.setSaveInternalContours(false);
        Random random = new Random(1);
        for (int i = 0; i < INPUTS; i++) {
            grids[i] = RegionMaps.of(map, random);
            images[i] = new GrayU8(RegionMaps.SIDE, RegionMaps.SIDE);
            for (int cell = 0; cell < images[i].data.length; cell++) {
                images[i].data[cell] = (byte) (grids[i].get(cell / RegionMaps.SIDE, cell % RegionMaps.SIDE) ? 1 : 0);
            }
            mats[i] = new Mat(RegionMaps.SIDE, RegionMaps.SIDE, CvType.CV_8U);
            mats[i].put(0, 0, images[i].data);
        }
        int expected = new RegionCounter(Wrap.NONE, Connectivity.FOUR, 1).count(grids[0]);
        if (Imgproc.connectedComponents(mats[0], cvLabels, 4, CvType.CV_32S) - 1 != expected) {
            throw new IllegalStateException("OpenCV counts other regions on the plane");
        }
    }

    /** The tool is a parameter so that all tools run on one map in a row, under the same noise from the machine. */
    @Benchmark
    public int regions() {
        input = (input + 1) % INPUTS;
        return switch (tool) {
            case "count" -> TORUS.count(grids[input]);
            case "labels" -> TORUS.labels(grids[input])[input];
            case "openCv" -> Imgproc.connectedComponents(mats[input], cvLabels, 4, CvType.CV_32S);
            default -> {
                boof.process(images[input], boofLabels);
                yield boof.getContours().size;
            }
        };
    }
}

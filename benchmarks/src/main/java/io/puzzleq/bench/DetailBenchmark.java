package io.puzzleq.bench;

import io.puzzleq.solver.Connectivity;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.RegionDetail;
import io.puzzleq.solver.Volume;
import io.puzzleq.solver.Wrap;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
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
 * Sizes and winding of small tori at the percolation threshold. Run:
 * {@code benchmarks/run jmh DetailBenchmark}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class DetailBenchmark {
    /** The grids have this many cells in all, which is too many for a branch predictor to learn. */
    private static final int CELLS = 1 << 22;

    private static final RegionCounter TORUS = new RegionCounter(Wrap.BOTH, Connectivity.FOUR, 1);

    @Param({"16", "32", "64", "128"})
    public int side;

    private Grid[] grids;
    private int input;

    @Setup
    public void drawMaps() {
        Random random = new Random(1);
        grids = new Grid[CELLS / side / side];
        Arrays.setAll(grids, i -> Grid.from(side, side, (row, col) -> random.nextDouble() < 0.593));
    }

    /** Asks only for the largest size, as a sweep does. */
    @Benchmark
    public int survey() {
        input = (input + 1) % grids.length;
        return TORUS.finder().survey(Volume.of(grids[input])).largestSize();
    }

    /** Also builds the map of sizes, as a job does. */
    @Benchmark
    public RegionDetail detail() {
        input = (input + 1) % grids.length;
        return TORUS.detail(grids[input]);
    }
}

package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.Wrap;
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

/** Random grids of a million and of 100 million cells, in a 1 GiB heap. Run: {@code benchmarks/run jmh ScaleBenchmark}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
public class ScaleBenchmark {
    @Param({"1000", "10000"})
    public int side;

    private Grid[] grids;
    private int nextInput;

    @Setup
    public void drawGrids() {
        Random random = new Random(1);
        grids = new Grid[8];
        for (int i = 0; i < grids.length; i++) {
            byte[] packed = new byte[side * side / 8];
            random.nextBytes(packed);
            grids[i] = Grid.fromPacked(side, side, packed);
        }
    }

    @Benchmark
    public int donut() {
        return RegionCounter.DONUT.count(grids[nextInput++ % grids.length]);
    }

    /** A new solver has an empty shape cache. */
    @Benchmark
    public LightsOutResult lightsOut() {
        return new LightsOutSolver().solve(grids[nextInput++ % grids.length], Wrap.NONE);
    }
}

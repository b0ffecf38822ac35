package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.Wrap;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Proves the fewest presses of all-on boards, against Gray code. Run: {@code benchmarks/run jmh SearchBenchmark}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class SearchBenchmark {
    private static final int SIDE = 39;

    /** The baseline runs this many of the 2^32 steps that Gray code needs for 39x39. */
    private static final int SLICE = 1 << 22;

    private final LightsOutSolver solver = new LightsOutSolver();
    private final Grid board39 = LargeBoards.allOn(SIDE);
    private final Grid board47 = LargeBoards.allOn(47);

    // A step costs the same whatever the bits are, so random vectors, packed with no padding, stand for the kernel.
    private final long[][] kernel = Stream.generate(
                    () -> new Random().longs((SIDE * SIDE + 63) / 64).toArray())
            .limit(32)
            .toArray(long[][]::new);

    @Benchmark
    public int allOn39() {
        return LargeBoards.requireProvenMinimum(solver.solve(board39, Wrap.NONE), 561);
    }

    @Benchmark
    public int allOn47() {
        return LargeBoards.requireProvenMinimum(solver.solve(board47, Wrap.NONE), 971);
    }

    /** Multiply by 1,024 for the whole search. */
    @Benchmark
    public int grayCodeSlice39() {
        long[] current = kernel[31].clone();
        int best = Integer.MAX_VALUE;
        for (int step = 1; step <= SLICE; step++) {
            long[] pattern = kernel[Integer.numberOfTrailingZeros(step)];
            int weight = 0;
            for (int i = 0; i < current.length; i++) {
                current[i] ^= pattern[i];
                weight += Long.bitCount(current[i]);
            }
            best = Math.min(best, weight);
        }
        return best;
    }
}

package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.Wrap;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Solves random 10x10 boards, against trying all 1,024 first rows. Run: {@code benchmarks/run jmh LightsOutBenchmark}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class LightsOutBenchmark {
    private static final int SIDE = 10;
    private static final int INPUTS = 1024;

    private final LightsOutSolver solver = new LightsOutSolver();
    private final Grid[] boards = new Grid[INPUTS];
    private final int[][] masks = new int[INPUTS][];
    private int nextInput;

    @Setup
    public void drawBoards() {
        Random random = new Random(1);
        for (int i = 0; i < INPUTS; i++) {
            int[] rows = random.ints(SIDE, 0, 1 << SIDE).toArray();
            masks[i] = rows;
            boards[i] = Grid.from(SIDE, SIDE, (row, col) -> (rows[row] >> col & 1) != 0);
            if (solver.solve(boards[i], Wrap.NONE) instanceof LightsOutResult.Solved solved
                    && solved.presses().count() != tryAllFirstRows(rows)) {
                throw new IllegalStateException("the rival disagrees");
            }
        }
    }

    @Benchmark
    public LightsOutResult puzzleq() {
        return solver.solve(boards[nextInput++ & (INPUTS - 1)], Wrap.NONE);
    }

    @Benchmark
    public int allFirstRows() {
        return tryAllFirstRows(masks[nextInput++ & (INPUTS - 1)]);
    }

    private static int tryAllFirstRows(int[] lights) {
        int best = Integer.MAX_VALUE;
        for (int first = 0; first < 1 << SIDE; first++) {
            int above = 0;
            int current = first;
            int presses = 0;
            for (int row = 0; row < SIDE; row++) {
                presses += Integer.bitCount(current);
                int next = (lights[row] ^ above ^ current ^ current << 1 ^ current >> 1) & ((1 << SIDE) - 1);
                above = current;
                current = next;
            }
            if (current == 0) {
                best = Math.min(best, presses);
            }
        }
        return best;
    }
}

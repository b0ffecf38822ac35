package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.SearchLimits;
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

/** Many random boards under one set of rules. Run: {@code benchmarks/run jmh RulesBenchmark}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class RulesBenchmark {
    private static final int INPUTS = 4096;
    private static final Grid DIAMOND =
            Grid.parse("0011100", "0111110", "1111111", "1110111", "1111111", "0111110", "0011100");

    @Param({"three-states", "mask-and-x"})
    public String rules = "";

    private final byte[][] boards = new byte[INPUTS][];
    private LightsOutGame game = new LightsOutGame(DIAMOND, 2, Grid.parse("101", "010", "101"), Wrap.NONE);
    private GaussJordanSolver rival = new GaussJordanSolver(game, DIAMOND, 2);
    private int nextInput;

    @Setup
    public void drawBoards() {
        boolean three = rules.equals("three-states");
        Grid mask = three ? LargeBoards.allOn(5) : DIAMOND;
        if (three) {
            game = new LightsOutGame(mask, 3, Grid.parse("010", "111", "010"), Wrap.NONE);
            rival = new GaussJordanSolver(game, mask, 3);
        }
        Random random = new Random(1);
        for (int i = 0; i < INPUTS; i++) {
            byte[] presses = new byte[mask.rows() * mask.cols()];
            for (int cell = 0; cell < presses.length; cell++) {
                presses[cell] = (byte) random.nextInt(three ? 3 : 2);
            }
            boards[i] = game.press(new byte[presses.length], presses);
            if (game.solve(boards[i], SearchLimits.DEFAULT).presses() != rival.fewestPresses(boards[i])) {
                throw new IllegalStateException("the rival disagrees");
            }
        }
    }

    @Benchmark
    public LightsOutGame.Outcome puzzleq() {
        return game.solve(boards[nextInput++ & (INPUTS - 1)], SearchLimits.DEFAULT);
    }

    @Benchmark
    public int eliminationForEachBoard() {
        return rival.fewestPresses(boards[nextInput++ & (INPUTS - 1)]);
    }
}

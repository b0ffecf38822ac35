package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import java.time.Duration;
import java.util.Locale;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Times the searches that are too long to repeat under JMH. Run: {@code benchmarks/run boards proofs|limits|table}. */
public final class LargeBoards {
    private LargeBoards() {}

    public static void main(String[] arguments) {
        for (String part : arguments) {
            switch (part) {
                case "proofs" -> {
                    for (int side : new int[] {61, 65}) {
                        time("all on", allOn(side), Wrap.NONE, Duration.ofMinutes(5));
                        for (int seed = 1; seed <= 5; seed++) {
                            time("random " + seed, solvable(side, Wrap.NONE, seed), Wrap.NONE, Duration.ofMinutes(5));
                        }
                    }
                    time("all on", allOn(79), Wrap.NONE, Duration.ofMinutes(5));
                }
                case "limits" -> {
                    Duration limit = Duration.ofSeconds(2);
                    time("random, 2 s", solvable(31, Wrap.BOTH, 1), Wrap.BOTH, limit);
                    time("random, 2 s", solvable(40, Wrap.BOTH, 1), Wrap.BOTH, limit);
                    time("all on, 2 s", allOn(159), Wrap.NONE, limit);
                    time("all on, 2 s", allOn(9999), Wrap.NONE, limit);
                }
                case "table" ->
                    IntStream.rangeClosed(1, 150)
                            .forEach(side -> time("all on", allOn(side), Wrap.NONE, Duration.ofMinutes(1)));
                default -> throw new IllegalArgumentException("proofs, limits or table, not " + part);
            }
        }
    }

    static Grid allOn(int side) {
        return Grid.from(side, side, (row, col) -> true);
    }

    private static Grid solvable(int side, Wrap wrap, long seed) {
        Random random = new Random(seed);
        Grid presses = Grid.from(side, side, (row, col) -> random.nextBoolean());
        return LightsOutSolver.press(presses.xor(presses), presses, wrap);
    }

    static int requireProvenMinimum(LightsOutResult result, int expected) {
        if (result instanceof LightsOutResult.Solved solved && solved.optimal() && solved.lowerBound() == expected) {
            return expected;
        }
        throw new IllegalStateException("not proven to be " + expected);
    }

    /** Also reports the longest time between two chances to cancel. */
    private static void time(String name, Grid board, Wrap wrap, Duration limit) {
        long start = System.nanoTime();
        long[] lastCheckAndLongestGap = {start, 0};
        BooleanSupplier neverCancelled = () -> {
            long now = System.nanoTime();
            lastCheckAndLongestGap[1] = Math.max(lastCheckAndLongestGap[1], now - lastCheckAndLongestGap[0]);
            lastCheckAndLongestGap[0] = now;
            return false;
        };
        var solved = (LightsOutResult.Solved) new LightsOutSolver()
                .solve(board, wrap, new SearchLimits(limit, SearchLimits.DEFAULT.memoryBytes(), neverCancelled));
        double seconds = (System.nanoTime() - start) / 1e9;
        if (LightsOutSolver.press(board, solved.presses(), wrap).count() != 0) {
            throw new IllegalStateException("the presses don't work");
        }
        System.out.printf(
                Locale.ROOT,
                "%dx%d %s %s: nullity %d, %d presses, at least %d, %s, %.2f s, cancellable within %d ms%n",
                board.rows(),
                board.cols(),
                wrap,
                name,
                solved.nullity(),
                solved.presses().count(),
                solved.lowerBound(),
                solved.optimal() ? "proven" : "unproven",
                seconds,
                lastCheckAndLongestGap[1] / 1_000_000);
    }
}

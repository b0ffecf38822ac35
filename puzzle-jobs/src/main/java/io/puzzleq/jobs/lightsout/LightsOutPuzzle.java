package io.puzzleq.jobs.lightsout;

import io.puzzleq.jobs.Picture;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Values;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Turn a board into its goal, or all off, in the fewest presses. */
record LightsOutPuzzle(Grid grid, Values values) implements Puzzle {
    private static final LightsOutSolver SOLVER = new LightsOutSolver();

    @Override
    public SearchCost cost() {
        SearchCost search = SOLVER.estimate(grid.rows(), grid.cols(), values.get(LightsOut.WRAP));
        long cells = (long) grid.rows() * grid.cols();
        long nanos = Math.min(search.time().toNanos(), values.get(LightsOut.TIME_LIMIT_MS) * 1_000_000L)
                + (values.get(LightsOut.PACKED) ? cells / 2 : 2 * cells);
        return new SearchCost(Duration.ofNanos(nanos), search.memoryBytes() + workingBytes());
    }

    @Override
    public long workingBytes() {
        long cells = (long) grid.rows() * grid.cols();
        return 7 * (cells / 8 + 8L * grid.rows()) + (values.get(LightsOut.PACKED) ? 0 : 2 * cells);
    }

    @Override
    public Presses solve(long searchBytes, BooleanSupplier cancelled, LongConsumer onGrowth) {
        SearchLimits limits =
                new SearchLimits(Duration.ofMillis(values.get(LightsOut.TIME_LIMIT_MS)), searchBytes, cancelled);
        Grid goal = values.find(LightsOut.GOAL);
        LightsOutResult outcome =
                SOLVER.solve(goal == null ? grid : grid.xor(goal), values.get(LightsOut.WRAP), limits, onGrowth);
        return new Presses(outcome, values.get(LightsOut.PACKED));
    }

    @Override
    public Picture picture() {
        return PressPicture.of(
                grid,
                solve(SearchLimits.DEFAULT.memoryBytes(), () -> false, bytes -> {})
                        .outcome());
    }
}

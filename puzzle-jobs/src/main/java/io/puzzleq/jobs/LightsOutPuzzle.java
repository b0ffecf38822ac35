package io.puzzleq.jobs;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Turn a board into its goal, or all off, in the fewest presses. */
public record LightsOutPuzzle(Grid grid, @Nullable Grid goal, Wrap wrap, int timeLimitMs, boolean packed)
        implements Puzzle {
    public static final int DEFAULT_TIME_LIMIT_MS = 30_000;

    private static final LightsOutSolver SOLVER = new LightsOutSolver();

    public LightsOutPuzzle {
        if (goal != null && (goal.rows() != grid.rows() || goal.cols() != grid.cols())) {
            throw new BadJob(
                    ErrorCode.BAD_GRID,
                    "goal is " + goal.rows() + "x" + goal.cols() + ", grid is " + grid.rows() + "x" + grid.cols());
        }
        if (!packed) {
            Limits.checkSpeltOut(grid, "presses as rows", "set packed, or pass --packed");
        }
    }

    @Override
    public SearchCost cost() {
        SearchCost search = SOLVER.estimate(grid.rows(), grid.cols(), wrap);
        long cells = (long) grid.rows() * grid.cols();
        long nanos = Math.min(search.time().toNanos(), timeLimitMs * 1_000_000L) + (packed ? cells / 2 : 2 * cells);
        return new SearchCost(Duration.ofNanos(nanos), search.memoryBytes() + workingBytes());
    }

    @Override
    public long workingBytes() {
        long cells = (long) grid.rows() * grid.cols();
        return 7 * (cells / 8 + 8L * grid.rows()) + (packed ? 0 : 2 * cells);
    }

    @Override
    public Answer solve(long searchBytes, BooleanSupplier cancelled, LongConsumer onGrowth) {
        SearchLimits limits = new SearchLimits(Duration.ofMillis(timeLimitMs), searchBytes, cancelled);
        return new Answer.Presses(SOLVER.solve(goal == null ? grid : grid.xor(goal), wrap, limits, onGrowth), packed);
    }
}

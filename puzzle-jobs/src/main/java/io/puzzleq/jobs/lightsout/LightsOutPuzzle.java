package io.puzzleq.jobs.lightsout;

import io.puzzleq.jobs.Means;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.Picture;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Values;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import java.time.Duration;

/** Turn a board into its goal, or all off, in the fewest presses. */
record LightsOutPuzzle(Grid grid, Values values) implements Puzzle {
    static final LightsOutSolver SOLVER = new LightsOutSolver();

    @Override
    public SearchCost cost() {
        return cost(1);
    }

    SearchCost cost(int parts) {
        SearchCost search = SOLVER.estimate(grid.rows(), grid.cols(), values.get(LightsOut.WRAP));
        long cells = (long) grid.rows() * grid.cols();
        long nanos = Math.min(search.time().toNanos() / parts, values.get(LightsOut.TIME_LIMIT_MS) * 1_000_000L)
                + (values.get(LightsOut.PACKED) ? cells / 2 : 2 * cells);
        return new SearchCost(Duration.ofNanos(nanos), search.memoryBytes() + workingBytes());
    }

    @Override
    public long workingBytes() {
        long cells = (long) grid.rows() * grid.cols();
        return 7 * (cells / 8 + 8L * grid.rows()) + (values.get(LightsOut.PACKED) ? 0 : 2 * cells);
    }

    @Override
    public Presses solve(Means means) {
        return new Presses(
                SOLVER.solve(toChange(), values.get(LightsOut.WRAP), limits(values, means), means.onGrowth()),
                values.get(LightsOut.PACKED));
    }

    static SearchLimits limits(Values values, Means means) {
        return means.limits(Duration.ofMillis(values.get(LightsOut.TIME_LIMIT_MS)));
    }

    /** The lights that differ from the goal. */
    Grid toChange() {
        Grid goal = values.find(LightsOut.GOAL);
        return goal == null ? grid : grid.xor(goal);
    }

    @Override
    public boolean hasParts(int n) {
        LightsOutResult any =
                SOLVER.solve(toChange(), values.get(LightsOut.WRAP), new SearchLimits(Duration.ZERO, 0, () -> true));
        return any instanceof LightsOutResult.Solved && Math.pow(2, any.nullity()) >= n;
    }

    @Override
    public Puzzle part(Part part) {
        return new SearchPart(this, part);
    }

    @Override
    public Picture picture() {
        return PressPicture.of(
                grid, solve(Means.alone(SearchLimits.DEFAULT.memoryBytes())).outcome());
    }
}

package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutPart;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A board under the classic rules, which light chasing solves at any size. */
record ClassicPuzzle(Grid grid, FieldValues values) implements LightsOutPuzzle {
    private static final LightsOutSolver SOLVER = new LightsOutSolver();

    private Wrap wrap() {
        return values.get(LightsOutKind.WRAP);
    }

    @Override
    public LightsOutPuzzle with(Cells lights) {
        return new ClassicPuzzle(requireNonNull(lights.bits()), values);
    }

    @Override
    public LightsOutPuzzle with(FieldValues other) {
        return new ClassicPuzzle(grid, other);
    }

    @Override
    public Cells solvedBy(Cells presses) {
        return Cells.of(LightsOutSolver.press(toChange(grid.xor(grid)), requireNonNull(presses.bits()), wrap()));
    }

    @Override
    public SearchCost cost(int parts) {
        SearchCost search = SOLVER.estimate(grid.rows(), grid.cols(), wrap());
        long nanos = Math.min(search.time().toNanos() / parts, (long) timeLimitNanos())
                + (values.get(LightsOutKind.PACKED) ? cells() / 2 : 2 * cells());
        return new SearchCost(Duration.ofNanos(nanos), search.memoryBytes() + workingBytes());
    }

    @Override
    public long workingBytes() {
        return 7 * (cells() / 8 + 8L * grid.rows()) + (values.get(LightsOutKind.PACKED) ? 0 : 2 * cells());
    }

    @Override
    public LightsOutAnswer search(@Nullable Part part, SolveResources resources) {
        Grid lights = toChange(grid);
        LightsOutPart partResult = part == null
                ? null
                : SOLVER.solvePart(lights, wrap(), part.k(), part.n(), limits(resources), resources.onGrowth());
        LightsOutResult found = partResult == null
                ? SOLVER.solve(lights, wrap(), limits(resources), resources.onGrowth())
                : partResult.result();
        AttemptCheck attempt = AttemptCheck.of(this);
        boolean packed = values.get(LightsOutKind.PACKED);
        return found instanceof LightsOutResult.Solved solved
                ? new LightsOutAnswer(
                        Cells.of(solved.presses()),
                        solved.presses().count(),
                        partResult == null ? solved.lowerBound() : partResult.bound(),
                        found.nullity(),
                        packed,
                        attempt)
                : new LightsOutAnswer(
                        Cells.of(((LightsOutResult.Unsolvable) found).witness()),
                        -1,
                        0,
                        found.nullity(),
                        packed,
                        attempt);
    }

    /** Returns the lights that differ from the goal. */
    private Grid toChange(Grid lights) {
        Cells goal = values.find(LightsOutKind.GOAL);
        return goal == null ? lights : lights.xor(requireNonNull(goal.bits()));
    }

    @Override
    public boolean hasParts(int n) {
        LightsOutResult any = SOLVER.solve(toChange(grid), wrap(), new SearchLimits(Duration.ZERO, 0, () -> true));
        return any instanceof LightsOutResult.Solved && Math.pow(2, any.nullity()) >= n;
    }

    @Override
    public String scheme() {
        return "cosets-1";
    }

    @Override
    public Consumer<Cells> sampler(SolveResources resources, SampleSummary summary) {
        Wrap wrap = wrap();
        SearchLimits limits = limits(resources);
        SampleSummary.Total unproven = summary.unproven();
        return lights -> {
            if (SOLVER.solve(toChange(requireNonNull(lights.bits())), wrap, limits, resources.onGrowth())
                    instanceof LightsOutResult.Solved solved) {
                int presses = solved.presses().count();
                summary.addAnswer(presses);
                unproven.countIf(solved.lowerBound() < presses);
            } else {
                summary.addAnswer(-1);
            }
        };
    }

    /** Only solvable boards are searched. Among uniformly random boards, one in 2^nullity is solvable. */
    @Override
    public double nanosPerSampleBoard(boolean allSolvable) {
        int nullity = SOLVER.nullity(grid.rows(), grid.cols(), wrap());
        double search = Math.min(timeLimitNanos(), (double)
                SOLVER.estimate(grid.rows(), grid.cols(), wrap()).time().toNanos());
        double solvable = allSolvable ? 1 : Math.pow(0.5, nullity);
        return (allSolvable ? 40.0 * grid.rows() : 0)
                + (nullity == 0 ? search : 500 + cells() + solvable * (1000 + search));
    }
}

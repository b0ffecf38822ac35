package io.puzzleq.jobs.lightsout;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Means;
import io.puzzleq.jobs.PartMerger;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.jobs.SharedFields;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.sample.Summary;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.LightsOutSolver;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The kind's fields, symbols and words. */
public final class LightsOut extends Kind {
    static final Field<Wrap> WRAP = SharedFields.wrap(Wrap.NONE);
    static final Field<Grid> GOAL = new Field<>("goal", FieldType.GRID, null, "The board to reach, if not all off.");
    static final Field<Integer> TIME_LIMIT_MS = new Field<>(
            "timeLimitMs", FieldType.range("MS", 1, 3_600_000), 30_000, "How long to search for the fewest presses.");
    static final Field<Boolean> PACKED = Field.flag("packed", "Give presses and witness packed, not as rows.");

    private static final Field<Boolean> SOLVABLE =
            Field.flag("solvable", "Make each board by pressing cells, each with the chance of the density.");

    private static final Remedy PACK = Remedy.of("", PACKED);

    public LightsOut() {
        super(
                "lights-out",
                List.of("#O", "01", ".O", ".X", "-X", ".*"),
                List.of(WRAP, GOAL, TIME_LIMIT_MS, PACKED),
                Presses.FIELDS);
    }

    @Override
    public Puzzle puzzle(Grid grid, Values values) {
        Grid goal = values.find(GOAL);
        if (goal != null && (goal.rows() != grid.rows() || goal.cols() != grid.cols())) {
            throw new BadJob(
                    ErrorCode.BAD_GRID,
                    "goal is " + goal.rows() + "x" + goal.cols() + ", grid is " + grid.rows() + "x" + grid.cols());
        }
        if (!values.get(PACKED)) {
            Limits.checkSpeltOut(grid, "presses as rows, so the job needs packed", PACK);
        }
        return new LightsOutPuzzle(grid, values);
    }

    @Override
    public String words(Function<ResultField, String> result) {
        String answer = result.apply(ResultField.ANSWER);
        if (answer.equals("-1")) {
            return "no solution";
        }
        String ofPart = result.apply(Presses.PART_BOUND);
        String least = result.apply(Presses.LOWER_BOUND);
        return (answer.equals("1") ? "press" : "presses")
                + (ofPart.isEmpty() ? "" : "; in its share, at least " + ofPart)
                + (least.isEmpty() ? "" : ", not proven least; at least " + least);
    }

    /** Digits, and dots with hashes, are as common for maps. Nothing but # is the judge's dark board. */
    @Override
    public Claim claim(Looks board) {
        boolean common = "010 .#.".contains(board.symbols());
        if (board.inUvaFormat() || !common && pairWith(board.symbols()) != null) {
            return Claim.SURE;
        }
        return !common || board.symbols().equals("#") ? Claim.LIKELY : Claim.NONE;
    }

    @Override
    public Values ofTheQuestion(Values values) {
        return values.without(TIME_LIMIT_MS).without(PACKED);
    }

    @Override
    public Values forAnySize(Values values) {
        return values.with(PACKED, true);
    }

    @Override
    public List<Field<?>> generatorFields() {
        return List.of(SOLVABLE);
    }

    @Override
    public Grid randomGrid(Grid randomCells, Values values) {
        return values.get(SOLVABLE)
                ? LightsOutSolver.press(randomCells.xor(randomCells), randomCells, values.get(WRAP))
                : randomCells;
    }

    @Override
    public Consumer<Grid> surveyor(Values values, Means means, Summary summary) {
        Wrap wrap = values.get(WRAP);
        Grid goal = values.find(GOAL);
        SearchLimits limits = LightsOutPuzzle.limits(values, means);
        Summary.Total unproven = summary.unproven();
        return board -> {
            if (LightsOutPuzzle.SOLVER.solve(goal == null ? board : board.xor(goal), wrap, limits, means.onGrowth())
                    instanceof LightsOutResult.Solved solved) {
                int presses = solved.presses().count();
                summary.addAnswer(presses);
                unproven.countIf(solved.lowerBound() < presses);
            } else {
                summary.addAnswer(-1);
            }
        };
    }

    /** Only solvable boards are searched, and of even chances one in 2^nullity is. */
    @Override
    public double nanosInASample(Size size, Values values) {
        int nullity = LightsOutPuzzle.SOLVER.nullity(size.rows(), size.cols(), values.get(WRAP));
        double search = Math.min(
                1e6 * values.get(TIME_LIMIT_MS),
                LightsOutPuzzle.SOLVER
                        .estimate(size.rows(), size.cols(), values.get(WRAP))
                        .time()
                        .toNanos());
        double solvable = values.get(SOLVABLE) ? 1 : Math.pow(0.5, nullity);
        return (values.get(SOLVABLE) ? 40.0 * size.rows() : 0)
                + (nullity == 0 ? search : 500 + size.cells() + solvable * (1000 + search));
    }

    @Override
    public PartMerger searchMerger() {
        return new SearchMerger();
    }
}

package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.SharedFields;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.LevelGenerator;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Wrap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The Lights Out kind, with its fields, symbols and descriptions. */
public final class LightsOutKind extends Kind {
    static final Field<Wrap> WRAP = SharedFields.wrap(Wrap.NONE);
    static final Field<Cells> GOAL = new Field<>("goal", FieldType.GRID, null, "The board to reach, if not all off.");
    static final Field<Integer> TIME_LIMIT_MS = new Field<>(
            "timeLimitMs", FieldType.range("MS", 1, 3_600_000), 30_000, "How long to search for the fewest presses.");
    static final Field<Boolean> PACKED = Field.flag("packed", "Give presses and witness packed, not as rows.");

    static final Field<Cells> MASK =
            new Field<>("mask", FieldType.GRID, null, "0 for each hole, which has no light and can't be pressed.");
    static final Field<Object> PATTERN = new Field<>(
                    "pattern",
                    FieldType.nameOrGrid("PATTERN", PressPatterns.NAMES),
                    "plus",
                    "What a press reaches: plus, x, square, knight, lines, or a grid with odd sides.")
            .withOwnShape();
    static final Field<Cells> TOGGLES = new Field<>(
                    "toggles", FieldType.GRID, null, "Any wiring: row i has the cells that pressing cell i reaches.")
            .withOwnShape();
    static final Field<Integer> STATES = new Field<>(
            "states", FieldType.range("N", 2, 9), 2, "A press adds 1 to the cells that it reaches, modulo this.");
    static final Field<Object> ATTEMPT =
            new Field<>("attempt", FieldType.GRID_OR_UNREADABLE, null, "Someone's presses, to be checked.");
    private static final Field<Boolean> CHECK_ONLY =
            Field.flag("checkOnly", "Check the attempt, and don't look for the fewest presses.");
    private static final Field<Boolean> SOLVABLE =
            Field.flag("solvable", "Make each board by pressing cells, each with the chance of the density.");

    private static final Field<Boolean> ONLY_DRAWN = Field.flag("onlyDrawn", "No job or flag has this.");
    private static final ParameterHint PACKED_HINT = PACKED.hint("");

    public LightsOutKind() {
        super(
                "lights-out",
                List.of("#O", "01", ".O", ".X", "-X", ".*"),
                List.of(WRAP, GOAL, TIME_LIMIT_MS, PACKED, MASK, PATTERN, TOGGLES, STATES, ATTEMPT, CHECK_ONLY),
                LightsOutAnswer.FIELDS);
    }

    @Override
    public Puzzle puzzle(Grid grid, FieldValues values) {
        return puzzle(Cells.of(grid), values);
    }

    @Override
    public Puzzle puzzle(Cells cells, FieldValues values) {
        return values.get(CHECK_ONLY) ? new CheckOnlyPuzzle(LightsOutPuzzle.of(cells, values)) : toSolve(cells, values);
    }

    private static LightsOutPuzzle toSolve(Cells cells, FieldValues values) {
        LightsOutPuzzle board = LightsOutPuzzle.of(cells, values);
        if (board instanceof ClassicPuzzle && !values.get(PACKED) && !values.get(ONLY_DRAWN)) {
            JobLimits.checkUnpackedSize(board.board().size(), "presses as rows, so the job needs packed", PACKED_HINT);
        }
        return board;
    }

    @Override
    public boolean hasHolesAndStates() {
        return true;
    }

    @Override
    public int states(FieldValues values) {
        return values.get(STATES);
    }

    @Override
    public boolean containsGameId(String start) {
        return FlipGameId.isIn(start);
    }

    @Override
    public Puzzle ofGameId(String line, FieldValues values) {
        return FlipGameId.parse(line, values);
    }

    @Override
    public LevelGenerator levels(Size size, FieldValues values, long seed) {
        return new LightsOutLevelGenerator(toSolve(size.blank(), values), seed, System::nanoTime);
    }

    @Override
    public String describeResult(Function<ResultField, String> result) {
        String answer = result.apply(ResultField.ANSWER);
        String works = result.apply(AttemptCheck.WORKS);
        String outcome = AttemptCheck.describe(works, result.apply(AttemptCheck.ERROR));
        if (answer.isEmpty()) {
            return outcome;
        }
        String attempt = works.isEmpty() ? "" : "; " + outcome;
        if (answer.equals("-1")) {
            return "no solution" + attempt;
        }
        String partBound = result.apply(LightsOutAnswer.PART_BOUND);
        String lowerBound = result.apply(LightsOutAnswer.LOWER_BOUND);
        return (answer.equals("1") ? "press" : "presses")
                + (partBound.isEmpty() ? "" : "; in its share, at least " + partBound)
                + (lowerBound.isEmpty() ? "" : ", not proven least; at least " + lowerBound)
                + attempt;
    }

    /**
     * Digits, and dots with hashes, say nothing, because maps use them as often. A board of only # is likely a UVa
     * board with all lights off.
     */
    @Override
    public Match match(TextFeatures board) {
        boolean common = "010 .#.".contains(board.symbols());
        if (board.inUvaFormat() || !common && pairWith(board.symbols()) != null) {
            return Match.SURE;
        }
        return !common || board.symbols().equals("#") ? Match.LIKELY : Match.NONE;
    }

    @Override
    public boolean uses(Field<?> field, FieldValues values, boolean isSample) {
        boolean replacedByToggles = (field == WRAP || field == PATTERN) && values.find(TOGGLES) != null;
        return !replacedByToggles && !(field == PACKED && isSample);
    }

    @Override
    public FieldValues withoutEffortAndForm(FieldValues values) {
        return values.without(TIME_LIMIT_MS).without(PACKED);
    }

    @Override
    public FieldValues forAnySize(FieldValues values) {
        return values.get(STATES) > 2 ? values : values.with(PACKED, true);
    }

    @Override
    public FieldValues forDrawing(FieldValues values) {
        return values.with(ONLY_DRAWN, true);
    }

    @Override
    public List<Field<?>> generatorFields() {
        return List.of(SOLVABLE);
    }

    @Override
    public Cells randomGrid(Cells randomCells, FieldValues values) {
        return values.get(SOLVABLE) ? blank(randomCells.size(), values).solvedBy(randomCells) : randomCells;
    }

    private static LightsOutPuzzle blank(Size size, FieldValues values) {
        return LightsOutPuzzle.of(size.blank(), values);
    }

    @Override
    public void checkSample(Size size, FieldValues values) {
        if (values.find(ATTEMPT) != null || values.get(CHECK_ONLY)) {
            throw new InvalidJobException(ErrorCode.BAD_FIELD, "a sample has no attempt");
        }
        blank(size, values);
    }

    @Override
    public Consumer<Cells> sampler(Size size, FieldValues values, SolveResources resources, SampleSummary summary) {
        return blank(size, values).sampler(resources, summary);
    }

    @Override
    public double nanosPerSampleBoard(Size size, FieldValues values) {
        return blank(size, values).nanosPerSampleBoard(values.get(SOLVABLE));
    }

    @Override
    public PartMerger searchMerger() {
        return new SearchMerger();
    }
}

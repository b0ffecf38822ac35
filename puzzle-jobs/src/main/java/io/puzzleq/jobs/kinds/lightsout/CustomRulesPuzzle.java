package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.SearchLimits;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A board with holes, more than two states, or another press pattern.
 *
 * @param board includes the mask's holes, so the values have no mask
 */
record CustomRulesPuzzle(Cells board, FieldValues values, GameRules rules) implements LightsOutPuzzle {
    /** Up to this size, elimination is quick enough to run while estimating the cost. */
    private static final int MAX_CELLS_FOR_EXACT_ESTIMATE = 256;

    /**
     * The grids among the values must have the board's size. Throws {@link InvalidJobException} for invalid rules or
     * cells.
     */
    static CustomRulesPuzzle of(Cells cells, FieldValues values) {
        Size size = cells.size();
        JobLimits.checkCustomRulesSize(size.rows(), size.cols(), "");
        int states = values.get(LightsOutKind.STATES);
        checkOptions(size, values);
        byte[] digits = cells.digits();
        Cells mask = values.find(LightsOutKind.MASK);
        byte[] lights = mask == null ? null : mask.digits();
        for (int at = 0; lights != null && at < digits.length; at++) {
            digits[at] = lights[at] <= 0 ? Cells.HOLE : digits[at];
        }
        checkDigits("", cells, digits, states);
        for (Field<Cells> field : List.of(LightsOutKind.GOAL, LightsOutKind.MASK)) {
            Cells other = values.find(field);
            if (other != null) {
                checkDigits(field + ": ", other, digits, field == LightsOutKind.MASK ? 2 : states);
            }
        }
        Grid shape = Grid.from(size.rows(), size.cols(), (row, col) -> digits[row * size.cols() + col] != Cells.HOLE);
        GameRules rules = new GameRules(
                shape,
                states,
                values.get(LightsOutKind.PATTERN),
                values.find(LightsOutKind.TOGGLES),
                values.get(LightsOutKind.WRAP));
        return new CustomRulesPuzzle(Cells.of(size.cols(), digits), values.without(LightsOutKind.MASK), rules);
    }

    private static void checkOptions(Size size, FieldValues values) {
        Cells toggles = values.find(LightsOutKind.TOGGLES);
        if (values.get(LightsOutKind.STATES) > 2 && values.get(LightsOutKind.PACKED)) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "packed has one bit a cell, so it goes only with two states");
        }
        if (toggles != null && values.nonDefault().containsKey(LightsOutKind.PATTERN)) {
            throw new InvalidJobException(ErrorCode.BAD_FIELD, "a job has pattern or toggles, not both");
        }
        if (toggles != null
                && (toggles.bits() == null || !toggles.size().equals(new Size(size.cells(), size.cells())))) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "toggles is " + size.cells() + "x" + size.cells() + " zeros and ones for a " + size
                            + " grid, with holes counted"
                            + (toggles.bits() == null ? "" : ", and this is " + toggles.size()));
        }
        if (values.get(LightsOutKind.PATTERN) instanceof Cells pattern
                && (pattern.bits() == null || pattern.rows() % 2 == 0 || pattern.cols() % 2 == 0)) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "pattern is zeros and ones, with no _, and has odd sides, so that it has a centre"
                            + (pattern.bits() == null ? "" : ", and this is " + pattern.size()));
        }
    }

    /** Digits at the board's holes are not checked. */
    private static void checkDigits(String field, Cells cells, byte[] board, int states) {
        byte[] digits = cells.digits();
        for (int at = 0; at < digits.length; at++) {
            if (board[at] != Cells.HOLE && (digits[at] >= states || digits[at] == Cells.HOLE)) {
                throw new InvalidJobException(
                        ErrorCode.BAD_GRID,
                        field + "row " + (at / cells.cols() + 1) + ", cell " + (at % cells.cols() + 1)
                                + (digits[at] == Cells.HOLE
                                        ? " is a hole, and the grid has none there"
                                        : " is '" + digits[at] + "', which is not a cell symbol with " + states
                                                + " states"),
                        digits[at] > 1 && digits[at] < 9 && field.isEmpty()
                                ? LightsOutKind.STATES.hint("for more")
                                : null);
            }
        }
    }

    @Override
    public Grid grid() {
        return Grid.from(board.rows(), board.cols(), (row, col) -> board.get(row, col) > 0);
    }

    @Override
    public long cells() {
        return board.size().cells();
    }

    @Override
    public LightsOutPuzzle with(Cells lights) {
        return new CustomRulesPuzzle(withHoles(lights.digits()), values, rules);
    }

    @Override
    public LightsOutPuzzle with(FieldValues other) {
        return new CustomRulesPuzzle(board, other, rules);
    }

    private Cells withHoles(byte[] digits) {
        byte[] boardDigits = board.digits();
        for (int at = 0; at < boardDigits.length; at++) {
            boardDigits[at] = boardDigits[at] == Cells.HOLE ? Cells.HOLE : digits[at];
        }
        return Cells.of(board.cols(), boardDigits);
    }

    /** Returns the lights minus the goal, with 0 at the holes. */
    private byte[] toClear(Cells lights) {
        byte[] digits = lights.digits();
        byte[] goal = goal();
        for (int at = 0; at < digits.length; at++) {
            digits[at] =
                    (byte) (digits[at] < goal[at] ? digits[at] - goal[at] + rules.states() : digits[at] - goal[at]);
            digits[at] = digits[at] < 0 || digits[at] >= rules.states() ? 0 : digits[at];
        }
        return digits;
    }

    private byte[] goal() {
        Cells goal = values.find(LightsOutKind.GOAL);
        return goal == null ? new byte[(int) cells()] : goal.digits();
    }

    @Override
    public Cells solvedBy(Cells presses) {
        byte[] inversePresses = presses.digits();
        for (int at = 0; at < inversePresses.length; at++) {
            inversePresses[at] = (byte) (inversePresses[at] <= 0 ? 0 : -inversePresses[at]);
        }
        return withHoles(rules.game().press(goal(), inversePresses));
    }

    @Override
    public SearchCost cost(int parts) {
        double search =
                needsPreparing() ? 1e8 : (double) rules.game().estimate().time().toNanos() / parts;
        return new SearchCost(
                Duration.ofNanos((long) Math.min(
                                search, Math.max(timeLimitNanos(), cells() > MAX_CELLS_FOR_EXACT_ESTIMATE ? 1e8 : 0))
                        + 20 * cells()),
                2 * workingBytes());
    }

    @Override
    public boolean needsPreparing() {
        return cells() > MAX_CELLS_FOR_EXACT_ESTIMATE && !rules.isPrepared();
    }

    @Override
    public void prepare(SolveResources resources) {
        rules.game().prepare(resources::throwIfCancelled);
    }

    @Override
    public long workingBytes() {
        return rules.bytes();
    }

    @Override
    public LightsOutAnswer search(@Nullable Part part, SolveResources resources) {
        LightsOutGame game = rules.game();
        LightsOutGame.Outcome found = game.solvePart(
                toClear(board),
                part == null ? 0 : part.k(),
                part == null ? 1 : part.n(),
                limits(resources),
                resources::throwIfCancelled);

        return new LightsOutAnswer(
                Cells.of(board.cols(), found.cells()),
                found.presses(),
                found.lowerBound(),
                game.nullity().orElse(LightsOutAnswer.NO_NULLITY),
                values.get(LightsOutKind.PACKED),
                AttemptCheck.of(this));
    }

    @Override
    public boolean hasParts(int n) {
        LightsOutGame game = rules.game();
        return game.solutions() >= n
                && game.solve(toClear(board), new SearchLimits(Duration.ZERO, 0, () -> true))
                                .presses()
                        >= 0;
    }

    @Override
    public String scheme() {
        return "clusters-1";
    }

    @Override
    public Consumer<Cells> sampler(SolveResources resources, SampleSummary summary) {
        LightsOutGame game = rules.game();
        SearchLimits limits = limits(resources);
        SampleSummary.Total unproven = summary.unproven();
        return lights -> {
            LightsOutGame.Outcome found = game.solvePart(toClear(lights), 0, 1, limits, resources::throwIfCancelled);
            summary.addAnswer(found.presses());
            unproven.countIf(found.lowerBound() < found.presses());
        };
    }

    @Override
    public double nanosPerSampleBoard(boolean allSolvable) {
        LightsOutGame game = rules.game();
        double search =
                Math.min(timeLimitNanos(), (double) game.estimate().time().toNanos());
        return 200
                + 10.0 * cells()
                + cells() * cells() / 128.0
                + (allSolvable ? 1500 + search : search / game.solutions());
    }
}

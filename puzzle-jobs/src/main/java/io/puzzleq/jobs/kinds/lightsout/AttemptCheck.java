package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.UnreadableGrid;
import io.puzzleq.jobs.json.JsonSupport;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.ResultField;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What became of someone's presses. Attempts come from players and models, so a malformed one is an outcome and not an error.
 *
 * @param presses null if they can't be read
 * @param error why the presses could not be made, or null
 */
record AttemptCheck(
        boolean works, @Nullable Long presses, @Nullable String error) implements Answer {
    static final ResultField WORKS = new ResultField("attemptWorks").onlyWith(LightsOutKind.ATTEMPT);
    static final ResultField PRESSES = new ResultField("attemptPresses").optional();
    static final ResultField ERROR = new ResultField("attemptError").optional();

    /** Returns null if the job has no attempt. */
    static @Nullable AttemptCheck of(LightsOutPuzzle puzzle) {
        Object given = puzzle.values().find(LightsOutKind.ATTEMPT);
        if (!(given instanceof Cells attempt)) {
            return given == null ? null : new AttemptCheck(false, null, ((UnreadableGrid) given).reason());
        }
        String error = errorIn(attempt, puzzle.board(), puzzle.values().get(LightsOutKind.STATES));
        return new AttemptCheck(
                error == null && puzzle.solvedBy(attempt).equals(puzzle.board()), (long) attempt.sum(), error);
    }

    private static @Nullable String errorIn(Cells attempt, Cells board, int states) {
        if (!attempt.size().equals(board.size())) {
            return "the attempt is " + attempt.size() + ", and the grid is " + board.size();
        }
        for (int at = 0;
                (attempt.bits() == null || board.bits() == null)
                        && at < board.size().cells();
                at++) {
            int row = at / board.cols();
            int col = at % board.cols();
            int times = attempt.get(row, col);
            String fault = board.get(row, col) == Cells.HOLE
                    ? times > 0 ? "presses a hole" : null
                    : times == Cells.HOLE
                            ? "is a hole, and the grid has none there"
                            : times >= states ? "is " + times + ", and a cell has " + states + " states" : null;
            if (fault != null) {
                return "row " + (row + 1) + ", cell " + (col + 1) + " " + fault;
            }
        }
        return null;
    }

    /** Reads a result's fields. Throws {@link IllegalArgumentException} if they are damaged. */
    static @Nullable AttemptCheck parse(Function<ResultField, String> result) {
        String works = result.apply(WORKS);
        if (!works.matches("true|false|")) {
            throw new IllegalArgumentException("attemptWorks must be true or false");
        }
        String presses = result.apply(PRESSES);
        String error = result.apply(ERROR);
        return works.isEmpty()
                ? null
                : new AttemptCheck(
                        works.equals("true"),
                        presses.isEmpty() ? null : ParsedResult.integer(PRESSES.name(), presses, 0, Long.MAX_VALUE),
                        error.isEmpty() ? null : error);
    }

    @Override
    public void writeTo(FieldWriter result) {
        result.bool(WORKS, works);
        if (presses != null) {
            result.number(PRESSES, presses);
        }
        if (error != null) {
            result.json(ERROR, JsonSupport.quoted(error));
        }
    }

    static String describe(String works, String error) {
        return works.equals("true") ? "the attempt works" : "the attempt fails" + (error.isEmpty() ? "" : ": " + error);
    }
}

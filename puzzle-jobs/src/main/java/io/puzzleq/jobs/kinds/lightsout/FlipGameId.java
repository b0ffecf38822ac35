package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.solver.Grid;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A game id of Simon Tatham's Flip: {@code WxH:MATRIX,GRID}, in hex with the first bit highest. */
final class FlipGameId {
    private static final String SIZE = "(\\d{1,4})x(\\d{1,4})[cr]?:";
    private static final Pattern FULL_ID = Pattern.compile(SIZE + "(\\p{XDigit}++)[\\h,;\"]++(\\p{XDigit}++)");
    private static final Pattern START = Pattern.compile("(?m)^[\\h\"]*+" + SIZE + "(\\p{XDigit}++)([\\h,;\"]|\\z)");

    private FlipGameId() {}

    /**
     * The matrix's length is checked, so that a title such as "5x5:1" doesn't count. A long matrix counts anyway,
     * because the text may end before it does.
     */
    static boolean isIn(String text) {
        return START.matcher(text).results().anyMatch(id -> {
            long cells = Long.parseLong(id.group(1)) * Long.parseLong(id.group(2));
            return id.group(3).length() == (cells * cells + 3) / 4
                    || id.group(3).length() > 32;
        });
    }

    /** Throws {@link InvalidJobException} unless the line is a valid id. */
    static LightsOutPuzzle parse(String line, FieldValues values) {
        Matcher id = FULL_ID.matcher(line);
        if (!id.matches()) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID, "a Flip game id is WxH:MATRIX,GRID in hex, unlike " + UserText.quote(line));
        }
        int cols = Integer.parseInt(id.group(1));
        int rows = Integer.parseInt(id.group(2));
        JobLimits.checkShape(rows, cols);
        JobLimits.checkCustomRulesSize(rows, cols, "");
        Cells toggles = bits("matrix", id.group(3), rows * cols, rows * cols);
        return LightsOutPuzzle.of(
                bits("grid", id.group(4), rows, cols),
                values.without(LightsOutKind.PATTERN).with(LightsOutKind.TOGGLES, toggles));
    }

    private static Cells bits(String name, String hex, int rows, int cols) {
        if (hex.length() != (rows * cols + 3) / 4) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "the id's " + name + " has " + hex.length() + " hex digits, and its size takes "
                            + (rows * cols + 3) / 4);
        }
        return Cells.of(Grid.from(
                rows,
                cols,
                (row, col) ->
                        (Character.digit(hex.charAt((row * cols + col) / 4), 16) << (row * cols + col) % 4 & 8) != 0));
    }
}

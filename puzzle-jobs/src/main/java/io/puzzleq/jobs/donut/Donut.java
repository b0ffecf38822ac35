package io.puzzleq.jobs.donut;

import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.jobs.SharedFields;
import io.puzzleq.jobs.Values;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Wrap;
import java.util.List;
import java.util.function.Function;

/** The kind's fields, symbols and words. */
public final class Donut extends Kind {
    static final Field<Wrap> WRAP = SharedFields.wrap(Wrap.BOTH);
    static final Field<Integer> CONNECTIVITY =
            new Field<>("connectivity", FieldType.oneOf(4, 8), 4, "8 joins corners too.");
    static final Field<Integer> OPEN = new Field<>(
            "open",
            FieldType.oneOf(0, 1),
            0,
            "The value that regions are made of. Regions of ones, as in SciPy and OpenCV, need 1.");
    static final Field<Boolean> DETAIL = Field.flag("detail", "Also report sizes and winding.");
    static final Field<Boolean> LABELS = Field.flag("labels", "Also report each cell's region.");

    public Donut() {
        super("donut", List.of("01", ".#"), List.of(WRAP, CONNECTIVITY, OPEN, DETAIL, LABELS), Regions.FIELDS);
    }

    @Override
    public Puzzle puzzle(Grid grid, Values values) {
        if (values.get(LABELS)) {
            Limits.checkSpeltOut(grid, "labels; detail has no such limit", null);
        }
        return new DonutPuzzle(grid, values);
    }

    @Override
    public String words(Function<ResultField, String> result) {
        String largest = result.apply(Regions.LARGEST);
        return (result.apply(ResultField.ANSWER).equals("1") ? "region" : "regions")
                + (largest.isEmpty() ? "" : ", largest " + largest)
                + (result.apply(Regions.WINDS_HORIZONTALLY).equals("true") ? ", winds horizontally" : "")
                + (result.apply(Regions.WINDS_VERTICALLY).equals("true") ? ", winds vertically" : "");
    }

    /** Baekjoon 27211 has both sides above rows of digits. */
    @Override
    public Claim claim(Looks board) {
        boolean digits =
                board.symbols().isEmpty() || Character.isDigit(board.symbols().charAt(0));
        return board.headerHasBothSides() && digits ? Claim.SURE : Claim.NONE;
    }
}

package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.SharedFields;
import io.puzzleq.solver.Wrap;
import java.util.List;

/** The kind that counts regions in two dimensions. */
public final class DonutKind extends RegionKind {
    private static final Field<Wrap> WRAP = SharedFields.wrap(Wrap.BOTH);
    private static final Field<Integer> CONNECTIVITY =
            new Field<>("connectivity", FieldType.oneOf(4, 8), 4, "8 joins corners too.");

    public DonutKind() {
        super("donut", List.of(AxisNames.HORIZONTAL, AxisNames.VERTICAL), WRAP, CONNECTIVITY);
    }

    @Override
    protected boolean wraps(AxisNames axis, FieldValues values) {
        return axis == AxisNames.HORIZONTAL
                ? values.get(WRAP).horizontal()
                : values.get(WRAP).vertical();
    }

    @Override
    protected int neighbours(FieldValues values) {
        return values.get(CONNECTIVITY) == 4 ? 6 : 18;
    }

    /** The format of Baekjoon problem 27211 has a header with both sides, above rows of digits. */
    @Override
    public Match match(TextFeatures board) {
        boolean digits =
                board.symbols().isEmpty() || Character.isDigit(board.symbols().charAt(0));
        return board.headerHasBothSides() && digits ? Match.SURE : Match.NONE;
    }
}

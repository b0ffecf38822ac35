package io.puzzleq.jobs.donut;

import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.SharedFields;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.regions.Direction;
import io.puzzleq.jobs.regions.RegionKind;
import io.puzzleq.solver.Wrap;
import java.util.List;

/** Regions in two dimensions. */
public final class Donut extends RegionKind {
    private static final Field<Wrap> WRAP = SharedFields.wrap(Wrap.BOTH);
    private static final Field<Integer> CONNECTIVITY =
            new Field<>("connectivity", FieldType.oneOf(4, 8), 4, "8 joins corners too.");

    public Donut() {
        super("donut", List.of(Direction.HORIZONTAL, Direction.VERTICAL), WRAP, CONNECTIVITY);
    }

    @Override
    protected boolean wraps(Direction direction, Values values) {
        return direction == Direction.HORIZONTAL
                ? values.get(WRAP).horizontal()
                : values.get(WRAP).vertical();
    }

    @Override
    protected int neighbours(Values values) {
        return values.get(CONNECTIVITY) == 4 ? 6 : 18;
    }

    /** Baekjoon 27211 has both sides above rows of digits. */
    @Override
    public Claim claim(Looks board) {
        boolean digits =
                board.symbols().isEmpty() || Character.isDigit(board.symbols().charAt(0));
        return board.headerHasBothSides() && digits ? Claim.SURE : Claim.NONE;
    }
}

package io.puzzleq.jobs.donut;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Field;
import io.puzzleq.jobs.FieldType;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Means;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.jobs.SharedFields;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.sample.Summary;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.RegionDetail;
import io.puzzleq.solver.Wrap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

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

    @Override
    public void checkSample(Size size, Values values) {
        if (values.get(LABELS)) {
            throw new BadJob(ErrorCode.BAD_FIELD, "a sample has no labels; generate prints any of its boards");
        }
    }

    @Override
    public Consumer<Cells> surveyor(Size size, Values values, Means means, Summary summary) {
        RegionCounter counter = DonutPuzzle.counter(values);
        if (!values.get(DETAIL)) {
            return map -> summary.addAnswer(counter.count(requireNonNull(map.bits())));
        }
        Summary.Total horizontally = summary.count(Regions.WINDS_HORIZONTALLY.name());
        Summary.Total vertically = summary.count(Regions.WINDS_VERTICALLY.name());
        Summary.Total both = summary.count("windsBoth");
        IntConsumer largest = summary.moments(Regions.LARGEST.name());
        return map -> {
            RegionDetail detail = counter.detail(requireNonNull(map.bits()));
            summary.addAnswer(detail.count());
            horizontally.countIf(detail.windsHorizontally());
            vertically.countIf(detail.windsVertically());
            both.countIf(detail.windsHorizontally() && detail.windsVertically());
            largest.accept(detail.largest());
        };
    }

    @Override
    public double nanosInASample(Size size, Values values) {
        return values.get(DETAIL)
                ? 1000 + 40.0 * size.rows() + 3.5 * size.cells()
                : 300 + 50.0 * size.rows() + size.cells();
    }

    /** Baekjoon 27211 has both sides above rows of digits. */
    @Override
    public Claim claim(Looks board) {
        boolean digits =
                board.symbols().isEmpty() || Character.isDigit(board.symbols().charAt(0));
        return board.headerHasBothSides() && digits ? Claim.SURE : Claim.NONE;
    }
}

package io.puzzleq.e2e.toy;

import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** A toy kind, and the example of CONTRIBUTING.md: how many rows have at least so many ones? */
public final class FullRows extends Kind {
    static final Field<Integer> AT_LEAST =
            new Field<>("atLeast", FieldType.range("N", 1, 100), 1, "The ones that make a row count.");
    static final ResultField ALL = new ResultField("all");

    public FullRows() {
        super("full-rows", List.of("01", "EF"), List.of(AT_LEAST), List.of(ALL));
    }

    @Override
    public Puzzle puzzle(Grid grid, FieldValues values) {
        return new Board(grid, values);
    }

    @Override
    public String describeResult(Function<ResultField, String> result) {
        return result.apply(ALL).equals("true") ? "rows, which is all" : "rows";
    }

    private record Board(Grid grid, FieldValues values) implements Puzzle {
        @Override
        public SearchCost cost() {
            return new SearchCost(Duration.ofNanos((long) grid.rows() * grid.cols()), 0);
        }

        @Override
        public long workingBytes() {
            return 0;
        }

        @Override
        public Answer solve(SolveResources means) {
            long rows = grid.toString()
                    .lines()
                    .filter(row -> row.replace("0", "").length() >= values.get(AT_LEAST))
                    .count();
            return result -> {
                result.number(ResultField.ANSWER, rows);
                result.bool(ALL, rows == grid.rows());
            };
        }

        @Override
        public Picture picture() {
            return new Picture(
                    grid.rows(),
                    grid.cols(),
                    "rows",
                    "F full",
                    (row, col) -> new Picture.Cell(grid.get(row, col) ? "F " : "  ", 0, Picture.NO_MARK));
        }
    }
}

package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.solver.Grid;
import java.util.List;

/** The press patterns that have names. */
final class PressPatterns {
    static final List<String> NAMES = List.of("plus", "x", "square", "knight", "lines");

    private PressPatterns() {}

    /** @param pattern a name, or cells of zeros and ones */
    static Grid of(Object pattern, Size board) {
        if (pattern instanceof Cells cells) {
            return requireNonNull(cells.bits());
        }
        return switch (pattern.toString()) {
            case "plus" -> Grid.parse("010", "111", "010");
            case "x" -> Grid.parse("101", "010", "101");
            case "square" -> Grid.parse("111", "111", "111");
            case "knight" -> Grid.parse("01010", "10001", "00100", "10001", "01010");
            default ->
                Grid.from(
                        2 * board.rows() - 1,
                        2 * board.cols() - 1,
                        (row, col) -> row == board.rows() - 1 || col == board.cols() - 1);
        };
    }
}

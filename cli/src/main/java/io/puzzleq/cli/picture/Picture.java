package io.puzzleq.cli.picture;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.DonutPuzzle;
import io.puzzleq.jobs.LightsOutPuzzle;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.SearchLimits;

/** A solved board, cell by cell. Glyphs alone tell everything that colours do. */
public record Picture(int rows, int cols, String caption, String legend, Painter painter) {
    /**
     * How a cell looks.
     *
     * @param glyph two characters
     * @param mark the colour of a dot on it, or {@link #NO_MARK}
     */
    record Cell(String glyph, int colour, int mark) {}

    interface Painter {
        Cell at(int row, int col);
    }

    static final int NO_MARK = -1;

    private static final Cell BLOCKED = new Cell("##", 0x263238, NO_MARK);
    private static final Cell OPEN = new Cell("  ", 0xECEFF1, NO_MARK);
    private static final int LIT = 0xFFD54F;
    private static final int DARK = 0x37474F;
    private static final int PRESS = 0x2196F3;
    private static final int WITNESS = 0xF44336;
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

    /** Solves the puzzle. */
    public static Picture of(Puzzle puzzle) {
        return puzzle instanceof DonutPuzzle donut ? regions(donut) : presses((LightsOutPuzzle) puzzle);
    }

    private static Picture regions(DonutPuzzle puzzle) {
        Grid grid = puzzle.grid();
        int count = puzzle.counter().count(grid);
        String caption = count + (count == 1 ? " region" : " regions");
        if (12L * grid.rows() * grid.cols() > Runtime.getRuntime().maxMemory()) {
            return new Picture(
                    grid.rows(),
                    grid.cols(),
                    caption,
                    "## blocked; the heap is too small to colour the regions",
                    (row, col) -> grid.get(row, col) == (puzzle.counter().open() == 1) ? OPEN : BLOCKED);
        }
        int[] labels = puzzle.counter().labels(grid);
        return new Picture(
                grid.rows(),
                grid.cols(),
                caption,
                "## blocked, letters for regions",
                (row, col) -> region(labels[row * grid.cols() + col]));
    }

    /** Steps of the golden angle keep the hues of near numbers far apart. */
    private static Cell region(int label) {
        if (label == 0) {
            return BLOCKED;
        }
        int round = (label - 1) / 26;
        String glyph = (round == 0 ? " " : String.valueOf(LETTERS.charAt((round - 1) % 26)))
                + LETTERS.charAt((label - 1) % 26);
        return new Cell(
                glyph,
                java.awt.Color.HSBtoRGB((float) ((0.2 + label * 0.381966) % 1), 0.5f, 0.95f) & 0xFFFFFF,
                NO_MARK);
    }

    private static Picture presses(LightsOutPuzzle puzzle) {
        Grid board = puzzle.grid();
        LightsOutResult result =
                ((Answer.Presses) puzzle.solve(SearchLimits.DEFAULT.memoryBytes(), () -> false, bytes -> {})).result();
        if (result instanceof LightsOutResult.Solved solved) {
            int count = solved.presses().count();
            String caption =
                    count + (count == 1 ? " press" : " presses") + (solved.optimal() ? "" : ", not proven least");
            return marked(board, solved.presses(), caption, "O on, . off, * press", '*', PRESS);
        }
        return marked(
                board,
                ((LightsOutResult.Unsolvable) result).witness(),
                "no solution",
                "O on, . off, ! witness: every press toggles an even number of these, and an odd number must change",
                '!',
                WITNESS);
    }

    private static Picture marked(Grid board, Grid marks, String caption, String legend, char glyph, int colour) {
        return new Picture(
                board.rows(),
                board.cols(),
                caption,
                legend,
                (row, col) -> new Cell(
                        (board.get(row, col) ? "O" : ".") + (marks.get(row, col) ? glyph : ' '),
                        board.get(row, col) ? LIT : DARK,
                        marks.get(row, col) ? colour : NO_MARK));
    }

    /** Every so many rows and columns, so that neither side exceeds the limit. */
    Picture within(int side) {
        int step = (Math.max(rows, cols) + side - 1) / side;
        if (step == 1) {
            return this;
        }
        return new Picture(
                (rows + step - 1) / step,
                (cols + step - 1) / step,
                caption,
                legend + "; one in " + step + " rows and columns shown",
                (row, col) -> painter.at(row * step, col * step));
    }
}

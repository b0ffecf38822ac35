package io.puzzleq.jobs.lightsout;

import io.puzzleq.jobs.Picture;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;

/** A board with its presses or its witness marked. */
final class PressPicture {
    private static final int LIT = 0xFFD54F;
    private static final int DARK = 0x37474F;
    private static final int PRESS = 0x2196F3;
    private static final int WITNESS = 0xF44336;

    private PressPicture() {}

    static Picture of(Grid board, LightsOutResult outcome) {
        if (outcome instanceof LightsOutResult.Solved solved) {
            int count = solved.presses().count();
            String caption =
                    count + (count == 1 ? " press" : " presses") + (solved.optimal() ? "" : ", not proven least");
            return marked(board, solved.presses(), caption, "O on, . off, * press", '*', PRESS);
        }
        return marked(
                board,
                ((LightsOutResult.Unsolvable) outcome).witness(),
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
                (row, col) -> new Picture.Cell(
                        (board.get(row, col) ? "O" : ".") + (marks.get(row, col) ? glyph : ' '),
                        board.get(row, col) ? LIT : DARK,
                        marks.get(row, col) ? colour : Picture.NO_MARK));
    }
}

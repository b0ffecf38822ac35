package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.model.Picture;

/** Draws a board with its presses or its witness marked. */
final class PressPicture {
    /** Indexed by a cell's state. */
    private static final int[] COLOURS = {
        0x37474F, 0xFFD54F, 0xA5D6A7, 0xCE93D8, 0xFFAB91, 0xB2EBF2, 0xF8BBD0, 0xBCAAA4, 0xFAFAFA
    };

    private static final int HOLE = 0x101518;
    private static final int PRESS = 0x2196F3;
    private static final int WITNESS = 0xF44336;

    private PressPicture() {}

    static Picture of(Cells board, int states, LightsOutAnswer answer) {
        boolean solved = answer.count() >= 0;
        String caption = (solved ? answer.count() + (answer.count() == 1 ? " press" : " presses") : "no solution")
                + (answer.isUnproven() ? ", not proven least" : "")
                + (answer.attempt() == null
                        ? ""
                        : answer.attempt().works() ? "; the attempt works" : "; the attempt fails");
        String glyph = solved ? "*" : "!";
        return new Picture(board.rows(), board.cols(), caption, legend(board, states, solved), (row, col) -> {
            int state = board.get(row, col);
            int times = answer.cells().get(row, col);
            String light = state == Cells.HOLE ? " " : states > 2 ? Integer.toString(state) : state == 1 ? "O" : ".";
            String mark = states == 2 ? (times == 0 ? " " : glyph) : times == 0 ? "   " : glyph + times + " ";
            return new Picture.Cell(
                    light + mark,
                    state == Cells.HOLE ? HOLE : COLOURS[state],
                    times == 0 ? Picture.NO_MARK : solved ? PRESS : WITNESS,
                    times);
        });
    }

    private static String legend(Cells board, int states, boolean solved) {
        String holes =
                board.bits() == null && board.toJson().indexOf(Cells.HOLE_SYMBOL) >= 0 ? "blank for a hole, " : "";
        if (states == 2) {
            return "O on, . off, " + holes
                    + (solved
                            ? "* press"
                            : "! witness: every press toggles an even number of these, and an odd number must change");
        }
        return "a digit for each state, " + holes
                + (solved
                        ? "*N press N times"
                        : "!N witness with weight N: no press changes the weighted sum modulo " + states
                                + ", and it must change");
    }
}

package io.puzzleq.jobs;

/** A solved board, cell by cell. Glyphs alone tell everything that colours do. */
public record Picture(int rows, int cols, String caption, String legend, Painter painter) {
    public static final int NO_MARK = -1;

    /**
     * How a cell looks.
     *
     * @param glyph two characters or more, and as many for every cell
     * @param mark the colour of its dots, of which it has up to 8, or {@link #NO_MARK}
     */
    public record Cell(String glyph, int colour, int mark, int dots) {
        public Cell(String glyph, int colour, int mark) {
            this(glyph, colour, mark, 1);
        }
    }

    public interface Painter {
        Cell at(int row, int col);
    }

    /** Every so many rows and columns, so that neither side exceeds the limit. */
    public Picture within(int side) {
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

package io.puzzleq.jobs.model;

import java.util.List;

/**
 * A drawing of a solved board, cell by cell. The glyphs carry all the information that the colours do.
 *
 * @param layers a grid has one, with no title
 */
public record Picture(int rows, int cols, String caption, String legend, List<Layer> layers) {
    public static final int NO_MARK = -1;

    /**
     * How a cell looks.
     *
     * @param glyph two characters or more, and the same number for every cell
     * @param mark the colour of the cell's dots, of which there are up to 8, or {@link #NO_MARK}
     */
    public record Cell(String glyph, int colour, int mark, int dots) {
        public Cell(String glyph, int colour, int mark) {
            this(glyph, colour, mark, 1);
        }
    }

    public interface Painter {
        Cell at(int row, int col);
    }

    public record Layer(String title, Painter painter) {}

    public Picture(int rows, int cols, String caption, String legend, Painter painter) {
        this(rows, cols, caption, legend, List.of(new Layer("", painter)));
    }

    public Picture captioned(String other) {
        return new Picture(rows, cols, other, legend, layers);
    }

    /** Keeps every n-th row and column, so that neither side exceeds the limit. */
    public Picture downsampledTo(int side) {
        int step = (Math.max(rows, cols) + side - 1) / side;
        if (step == 1) {
            return this;
        }
        return new Picture(
                (rows + step - 1) / step,
                (cols + step - 1) / step,
                caption,
                legend + "; one in " + step + " rows and columns shown",
                layers.stream()
                        .map(layer -> new Layer(layer.title, (row, col) -> layer.painter.at(row * step, col * step)))
                        .toList());
    }
}

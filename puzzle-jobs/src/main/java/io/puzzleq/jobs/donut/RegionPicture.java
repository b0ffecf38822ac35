package io.puzzleq.jobs.donut;

import io.puzzleq.jobs.Picture;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionCounter;
import java.awt.Color;

/** A map with a letter and a colour for each region. */
final class RegionPicture {
    private static final Picture.Cell BLOCKED = new Picture.Cell("##", 0x263238, Picture.NO_MARK);
    private static final Picture.Cell OPEN = new Picture.Cell("  ", 0xECEFF1, Picture.NO_MARK);
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

    private RegionPicture() {}

    static Picture of(Grid grid, RegionCounter counter) {
        int count = counter.count(grid);
        String caption = count + (count == 1 ? " region" : " regions");
        if (12L * grid.rows() * grid.cols() > Runtime.getRuntime().maxMemory()) {
            return new Picture(
                    grid.rows(),
                    grid.cols(),
                    caption,
                    "## blocked; the heap is too small to colour the regions",
                    (row, col) -> grid.get(row, col) == (counter.open() == 1) ? OPEN : BLOCKED);
        }
        int[] labels = counter.labels(grid);
        return new Picture(
                grid.rows(),
                grid.cols(),
                caption,
                "## blocked, letters for regions",
                (row, col) -> region(labels[row * grid.cols() + col]));
    }

    /** Steps of the golden angle keep the hues of near numbers far apart. */
    private static Picture.Cell region(int label) {
        if (label == 0) {
            return BLOCKED;
        }
        int round = (label - 1) / 26;
        String glyph = (round == 0 ? " " : String.valueOf(LETTERS.charAt((round - 1) % 26)))
                + LETTERS.charAt((label - 1) % 26);
        int colour = Color.HSBtoRGB((float) ((0.2 + label * 0.381966) % 1), 0.5f, 0.95f) & 0xFFFFFF;
        return new Picture.Cell(glyph, colour, Picture.NO_MARK);
    }
}

package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.RegionSurvey;
import io.puzzleq.solver.Volume;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;

/** Draws a map, or some layers of a volume, with a letter and a colour for each region. */
final class RegionPicture {
    private static final Picture.Cell BLOCKED = new Picture.Cell("##", 0x263238, Picture.NO_MARK);
    private static final Picture.Cell OPEN = new Picture.Cell("  ", 0xECEFF1, Picture.NO_MARK);
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";
    private static final int MAX_LAYERS = 36;

    private RegionPicture() {}

    static Picture of(Cells board, RegionFinder finder, boolean open) {
        Volume volume = board.layers();
        int step = (volume.layers() + MAX_LAYERS - 1) / MAX_LAYERS;
        int shown = (volume.layers() + step - 1) / step;
        int count = finder.count(volume);
        boolean colours =
                6L * shown * volume.rows() * volume.cols() + 2L * board.size().cells()
                        < Runtime.getRuntime().maxMemory();
        int[][] labels = colours ? labels(finder.survey(volume), shown, step, volume.rows() * volume.cols()) : null;
        List<Picture.Layer> layers = new ArrayList<>();
        for (int i = 0; i < shown; i++) {
            int layer = i * step;
            layers.add(new Picture.Layer(
                    board.hasLayers() ? "layer " + (layer + 1) + " of " + volume.layers() : "",
                    labels == null
                            ? (row, col) -> volume.get(layer, row, col) == open ? OPEN : BLOCKED
                            : (row, col) -> region(labels[layer / step][row * volume.cols() + col])));
        }
        return new Picture(
                volume.rows(),
                volume.cols(),
                count + (count == 1 ? " region" : " regions"),
                (colours
                                ? "## blocked, letters for regions"
                                : "## blocked; the heap is too small to colour the regions")
                        + (step > 1 ? "; one in " + step + " layers shown" : ""),
                layers);
    }

    /** Returns the labels of one layer in every {@code step}. */
    private static int[][] labels(RegionSurvey survey, int shown, int step, int layerCells) {
        int[][] labels = new int[shown][layerCells];
        int[] done = {0};
        survey.labels(block -> {
            while (block.hasRemaining()) {
                int layer = done[0] / layerCells;
                int at = done[0] % layerCells;
                int count = Math.min(block.remaining(), layerCells - at);
                if (layer % step == 0) {
                    block.get(block.position(), labels[layer / step], at, count);
                }
                block.position(block.position() + count);
                done[0] += count;
            }
        });
        return labels;
    }

    /** Hues advance by the golden angle, so that regions with close labels get distant colours. */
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

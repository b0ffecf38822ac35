package io.puzzleq.cli.picture;

import io.puzzleq.jobs.model.Picture;

/** A picture as lines of text. */
public final class TextDrawing {
    private TextDrawing() {}

    public static String of(Picture fullSize, int cellsAcross, boolean colour) {
        Picture picture = fullSize.downsampledTo(cellsAcross);
        StringBuilder text = new StringBuilder();
        for (Picture.Layer layer : picture.layers()) {
            text.append(layer.title().isEmpty() ? "" : layer.title() + "\n");
            draw(picture, layer.painter(), colour, text);
        }
        return text.append(picture.legend()).append('\n').toString();
    }

    private static void draw(Picture picture, Picture.Painter painter, boolean colour, StringBuilder text) {
        for (int row = 0; row < picture.rows(); row++) {
            for (int col = 0; col < picture.cols(); col++) {
                Picture.Cell cell = painter.at(row, col);
                if (colour) {
                    int background = cell.mark() == Picture.NO_MARK ? cell.colour() : cell.mark();
                    boolean dark = (background >> 8 & 0xFF) < 0x60;
                    text.append("\033[")
                            .append(dark ? "37" : "30")
                            .append(";48;5;")
                            .append(nearestOf256(background))
                            .append('m');
                }
                text.append(cell.glyph());
            }
            text.append(colour ? "\033[0m\n" : "\n");
        }
    }

    /** The 6x6x6 cube, which far more terminals have than true colour. */
    private static int nearestOf256(int rgb) {
        int index = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            index = 6 * index + Math.max(0, ((rgb >> shift & 0xFF) - 35) / 40);
        }
        return 16 + index;
    }
}

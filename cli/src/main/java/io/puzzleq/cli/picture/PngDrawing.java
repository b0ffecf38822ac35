package io.puzzleq.cli.picture;

import io.puzzleq.jobs.Picture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** A picture as a PNG file of at most 2,000 pixels a side. */
public final class PngDrawing {
    private static final int MOST_PIXELS = 2000;
    private static final int LARGEST_CELL = 32;

    /** Below this many pixels a cell has no border, and its mark fills it. */
    private static final int DETAILED_CELL = 8;

    private static final int BORDER = 0x101518;

    private PngDrawing() {}

    public static void write(Picture whole, Path file) throws IOException {
        Picture picture = whole.within(MOST_PIXELS);
        int size = Math.min(LARGEST_CELL, MOST_PIXELS / Math.max(picture.rows(), picture.cols()));
        BufferedImage image =
                new BufferedImage(picture.cols() * size, picture.rows() * size, BufferedImage.TYPE_INT_RGB);
        for (int row = 0; row < picture.rows(); row++) {
            for (int col = 0; col < picture.cols(); col++) {
                Picture.Cell cell = picture.painter().at(row, col);
                for (int pixel = 0; pixel < size * size; pixel++) {
                    image.setRGB(
                            col * size + pixel % size,
                            row * size + pixel / size,
                            colour(cell, pixel % size, pixel / size, size));
                }
            }
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        }
    }

    /** As on a die. The point is in shares of the cell's side. */
    private static boolean isInADot(int dots, double x, double y) {
        if (dots <= 1) {
            return Math.hypot(x - 0.5, y - 0.5) < 0.28;
        }
        int col = (int) (3 * x);
        int row = (int) (3 * y);
        int leastDots = "284606482".charAt(3 * row + col) - '0';
        return (leastDots == 0 ? dots % 2 == 1 : dots >= leastDots)
                && Math.hypot(3 * x - col - 0.5, 3 * y - row - 0.5) < 0.38;
    }

    private static int colour(Picture.Cell cell, int x, int y, int size) {
        if (size >= DETAILED_CELL && (x == 0 || y == 0)) {
            return BORDER;
        }
        boolean inDot = size < DETAILED_CELL || isInADot(cell.dots(), (x + 0.5) / size, (y + 0.5) / size);
        return inDot && cell.mark() != Picture.NO_MARK ? cell.mark() : cell.colour();
    }
}

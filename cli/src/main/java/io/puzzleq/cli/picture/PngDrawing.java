package io.puzzleq.cli.picture;

import io.puzzleq.jobs.model.Picture;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** A picture as a PNG file of at most 2,000 pixels a side. */
public final class PngDrawing {
    private static final int MAX_PIXELS = 2000;
    private static final int GAP = 16;
    private static final int MAX_CELL_PIXELS = 32;

    /** Below this many pixels a cell has no border, and its mark fills it. */
    private static final int MIN_PIXELS_FOR_DETAIL = 8;

    private static final int BORDER = 0x101518;

    private PngDrawing() {}

    /** Layers stand side by side in reading order, with a white gap between them. */
    public static void write(Picture fullSize, Path file) throws IOException {
        int layers = fullSize.layers().size();
        int across = (int) Math.ceil(Math.sqrt(layers));
        int down = (layers + across - 1) / across;
        int room = (MAX_PIXELS + GAP) / across - GAP;
        Picture picture = fullSize.downsampledTo(room);
        int size = Math.min(MAX_CELL_PIXELS, room / Math.max(picture.rows(), picture.cols()));
        int width = picture.cols() * size + GAP;
        int height = picture.rows() * size + GAP;
        BufferedImage image = new BufferedImage(across * width - GAP, down * height - GAP, BufferedImage.TYPE_INT_RGB);
        Arrays.fill(((DataBufferInt) image.getRaster().getDataBuffer()).getData(), 0xFFFFFF);
        for (int i = 0; i < layers; i++) {
            paint(
                    picture.layers().get(i).painter(),
                    size,
                    image.getSubimage(i % across * width, i / across * height, width - GAP, height - GAP));
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        }
    }

    private static void paint(Picture.Painter painter, int size, BufferedImage image) {
        for (int row = 0; row < image.getHeight() / size; row++) {
            for (int col = 0; col < image.getWidth() / size; col++) {
                Picture.Cell cell = painter.at(row, col);
                for (int pixel = 0; pixel < size * size; pixel++) {
                    image.setRGB(
                            col * size + pixel % size,
                            row * size + pixel / size,
                            colour(cell, pixel % size, pixel / size, size));
                }
            }
        }
    }

    /** Dots are arranged as on a die. The coordinates are fractions of the cell's side. */
    private static boolean isInADot(int dots, double x, double y) {
        if (dots <= 1) {
            return Math.hypot(x - 0.5, y - 0.5) < 0.28;
        }
        int col = (int) (3 * x);
        int row = (int) (3 * y);
        int minDots = "284606482".charAt(3 * row + col) - '0';
        return (minDots == 0 ? dots % 2 == 1 : dots >= minDots)
                && Math.hypot(3 * x - col - 0.5, 3 * y - row - 0.5) < 0.38;
    }

    private static int colour(Picture.Cell cell, int x, int y, int size) {
        if (size >= MIN_PIXELS_FOR_DETAIL && (x == 0 || y == 0)) {
            return BORDER;
        }
        boolean inDot = size < MIN_PIXELS_FOR_DETAIL || isInADot(cell.dots(), (x + 0.5) / size, (y + 0.5) / size);
        return inDot && cell.mark() != Picture.NO_MARK ? cell.mark() : cell.colour();
    }
}

package io.puzzleq.files.read.image;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.read.array.ArrayInput;
import io.puzzleq.files.read.array.ValueSink;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.options.ValueType;
import io.puzzleq.jobs.text.UserText;
import java.awt.Rectangle;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileCacheImageInputStream;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Decodes an image's pages into values: either those that are stored, or each pixel's brightness as it is shown. */
final class ImageDecoder implements Closeable {
    /** A larger image is decoded in strips, so that it fits a small heap. */
    private static final int MAX_STRIP_PIXELS = 1 << 23;

    final ImageInputStream in;
    final ImageReader reader;
    private final String name;
    private boolean sawTransparent;
    private boolean sawBlack;

    interface Step<T> {
        T run() throws IOException;
    }

    /** The TIFF decoder takes a page that is 512 times its file's length for a damaged one, but a blank mask is smaller still. */
    private static final class FileOfUnknownLength extends FileImageInputStream {
        FileOfUnknownLength(Path file) throws IOException {
            super(file.toFile());
        }

        @Override
        public long length() {
            return -1;
        }
    }

    ImageDecoder(ArrayInput input, ImageReader reader) throws IOException {
        input.options().notes().recordApplicable(ReadOptions.PIXELS);
        this.reader = reader;
        name = input.name();
        Path file = input.file();
        // A stream is cached in a temporary file, because a TIFF's index may be at its end.
        in = file != null && input.isPlain()
                ? new FileOfUnknownLength(file)
                : new FileCacheImageInputStream(input.bytes(), null);
        reader.setInput(in, false, true);
    }

    /** Decoders throw many kinds of exception for a damaged file. This turns them into one. */
    <T> T guarded(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (InvalidJobException | InputException e) {
            throw e;
        } catch (IOException | RuntimeException | AssertionError e) {
            if (e.getCause() instanceof InputException fromStream) {
                throw fromStream;
            }
            boolean isUnsupported =
                    e instanceof IIOException && String.valueOf(e.getMessage()).matches("(Unsupported|Unknown) .*");
            throw new InputException(
                    name
                            + (isUnsupported
                                    ? ": this sort of image can't be decoded ("
                                            + UserText.escape(String.valueOf(e.getMessage()))
                                            + "); save it without compression, or as .npy"
                                    : ": the image is damaged, cut short, or of a sort that Java can't decode"),
                    e);
        }
    }

    /** Call this before a job's first page. */
    void beginJob() {
        sawTransparent = false;
        sawBlack = false;
    }

    /** @param stored the type of the page's one sample a pixel, or null to read it as shown */
    ValueSink.Layout load(int page, @Nullable ValueType stored, ValueSink sink) throws IOException {
        int rows = reader.getHeight(page);
        int cols = reader.getWidth(page);
        sink.begin(stored == null ? ValueType.FLOAT64 : stored);
        ImageReadParam strip = reader.getDefaultReadParam();
        for (int top = 0; top < rows; top += MAX_STRIP_PIXELS / cols) {
            strip.setSourceRegion(new Rectangle(0, top, cols, Math.min(MAX_STRIP_PIXELS / cols, rows - top)));
            if (stored == null) {
                addShown(reader.read(page, strip), top * cols, sink);
            } else {
                addStored(
                        reader.canReadRaster()
                                ? reader.readRaster(page, strip)
                                : reader.read(page, strip).getRaster(),
                        stored,
                        top * cols,
                        sink);
            }
        }
        if (sawTransparent && sawBlack) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "the image has both black and transparent pixels; save it on a white background");
        }
        return ValueSink.Layout.inReadingOrder(cols);
    }

    /** A raster takes all bytes as unsigned and all ints as signed, so the type is applied here. */
    private static void addStored(Raster strip, ValueType type, int start, ValueSink sink) {
        int width = strip.getWidth();
        if (strip.getTransferType() == DataBuffer.TYPE_BYTE && type.bytes() == 1) {
            sink.setAll(
                    start,
                    ByteBuffer.wrap((byte[])
                            strip.getDataElements(strip.getMinX(), strip.getMinY(), width, strip.getHeight(), null)),
                    type);
            return;
        }
        double[] row = new double[width];
        for (int y = 0; y < strip.getHeight(); y++) {
            strip.getSamples(strip.getMinX(), strip.getMinY() + y, width, 1, 0, row);
            for (int col = 0; type.letter() == 'u' && type.bytes() == Integer.BYTES && col < width; col++) {
                row[col] = Integer.toUnsignedLong((int) row[col]);
            }
            sink.set(start + y * width, row, width);
        }
    }

    private void addShown(BufferedImage strip, int start, ValueSink sink) {
        ColorModel model = strip.getColorModel();
        int space = model.getColorSpace().getType();
        if (space != ColorSpace.TYPE_RGB && space != ColorSpace.TYPE_GRAY) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, "the image is neither grey nor RGB");
        }
        // Raw samples are read, because getRGB would apply a gamma to greys and cut them to eight bits.
        int bands = strip.getRaster().getNumBands();
        int alpha = model.getNumColorComponents();
        double[] row = new double[strip.getWidth() * bands];
        for (int y = 0, width = strip.getWidth(); y < strip.getHeight(); y++) {
            strip.getRaster().getPixels(0, y, width, 1, row);
            // Each value overwrites samples that have already been read.
            for (int col = 0, x = 0; col < width; col++, x += bands) {
                if (model instanceof IndexColorModel palette) {
                    int colour = palette.getRGB((int) row[x]);
                    row[col] = visibleValue(
                            brightness(colour >> 16 & 255, colour >> 8 & 255, colour & 255), colour >>> 24 == 0);
                } else {
                    double value = bands < 3 ? row[x] : brightness(row[x], row[x + 1], row[x + 2]);
                    row[col] = visibleValue(value, model.hasAlpha() && row[x + Math.min(alpha, bands - 1)] == 0);
                }
            }
            sink.set(start + y * width, row, width);
        }
    }

    private double visibleValue(double value, boolean transparent) {
        sawTransparent |= transparent;
        sawBlack |= !transparent && !sawBlack && value == 0;
        return transparent ? 0 : value;
    }

    /** Uses the weights of ITU-R BT.601. A grey keeps its value exactly. */
    private static double brightness(double red, double green, double blue) {
        return (299 * red + 587 * green + 114 * blue) / 1000;
    }

    @Override
    public void close() throws IOException {
        reader.dispose();
        in.close();
    }
}

package io.puzzleq.files.read.array;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import java.awt.Rectangle;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileCacheImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an image as a board. A TIFF's pages are separate boards, or the layers of one volume. A pixel's value is its
 * brightness, or 0 if it is transparent.
 */
public final class ImageFileReader implements JobReader {
    /**
     * The first bytes of PNG, TIFF in either byte order, GIF and BMP. BigTIFF is listed so that its error can name it.
     */
    public static final List<String> MAGICS =
            List.of("\u0089PNG", "II*\0", "MM\0*", "II+\0", "MM\0+", "GIF87a", "GIF89a", "BM????\0\0\0\0");

    /** A larger image is decoded in strips, so that it fits a small heap. */
    private static final int MAX_STRIP_PIXELS = 1 << 23;

    private final String name;
    private final Kind kind;
    private final ReadOptions options;
    private final Binarizer binarizer;
    private final ImageInputStream in;
    private final ImageReader decoder;
    private long maxCells = Long.MAX_VALUE;
    private int pages = -1;
    private @Nullable TiffMetadata tiff;

    /** The first page of the next job. */
    private int page;

    private boolean sawTransparent;
    private boolean sawBlack;

    public ImageFileReader(String name, InputStream bytes, Kind kind, ReadOptions options) throws IOException {
        this.name = name;
        this.kind = kind;
        this.options = options;
        binarizer = new Binarizer(options);
        // The stream is cached in a file, because a TIFF's index may be at its end.
        in = new FileCacheImageInputStream(bytes, null);
        Iterator<ImageReader> decoders = ImageIO.getImageReaders(in);
        if (!decoders.hasNext()) {
            in.close();
            throw new InputException(
                    name + ": this is not a PNG, TIFF, BMP or GIF image; save a BigTIFF as a plain TIFF");
        }
        decoder = decoders.next();
        decoder.setInput(in, false, true);
    }

    @Override
    public @Nullable PendingJob next() throws IOException {
        if (page == pages) {
            return null;
        }
        JobId id = JobId.ofPosition(name, page + 1L);
        try {
            return PendingJob.of(options.job(id, kind, readBoard()));
        } catch (InvalidJobException e) {
            JobError error =
                    e.error(options.syntax()).at(pages > 1 && !kind.hasLayers() ? name + ": page " + (page + 1) : name);
            return PendingJob.of(new RejectedJob(new JobIdentity(id, null, kind), error, null));
            // Decoders throw many kinds of exception for a damaged file.
        } catch (IIOException | EOFException | RuntimeException e) {
            pages = page + 1;
            if (e.getCause() instanceof InputException fromStream) {
                throw fromStream;
            }
            String unsupportedFeature = tiff == null ? null : tiff.unsupportedFeature();
            throw new InputException(
                    name + ": "
                            + Objects.requireNonNullElse(
                                    unsupportedFeature,
                                    "the image is damaged, cut short, or of a sort that Java can't decode"),
                    e);
        } finally {
            if (++page >= pages || kind.hasLayers()) {
                pages = page;
                in.close();
            }
        }
    }

    @Override
    public void limitCells(long limit) {
        maxCells = limit;
    }

    private Cells readBoard() throws IOException {
        if (pages < 0) {
            countPages();
        }
        int cols = decoder.getWidth(page);
        int rows = decoder.getHeight(page);
        int layers = kind.hasLayers() ? pages : 1;
        if ((long) rows * cols > maxCells / layers) {
            throw new TooManyCellsException();
        }
        Size size = kind.hasLayers() ? Size.of(layers, rows, cols) : Size.of(rows, cols);
        if (rows > 1 && rows < 5 && isInterlacedGif()) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID, "Java loses rows of an interlaced GIF of under five; save it as PNG");
        }
        binarizer.clear();
        sawTransparent = false;
        sawBlack = false;
        for (int layer = 0; layer < layers; layer++) {
            addPage(page + layer, rows, cols, layer * rows * cols);
        }
        if (sawTransparent && sawBlack) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "the image has both black and transparent pixels; save it on a white background");
        }
        return binarizer.toCells(size, Binarizer.Layout.inReadingOrder(size));
    }

    private void countPages() throws IOException {
        if (decoder.getFormatName().startsWith("tif")) {
            tiff = TiffMetadata.read(in);
            String layoutError = tiff.layoutError(kind.hasLayers());
            if (layoutError != null) {
                throw new InvalidJobException(ErrorCode.BAD_GRID, layoutError);
            }
        }
        pages = tiff == null ? decoder.getNumImages(true) : tiff.pages();
        if (pages > 1 && decoder.getFormatName().equalsIgnoreCase("gif")) {
            pages = 1;
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID, "the GIF is animated; save each frame as a file, or as a page of a TIFF");
        }
        if (tiff != null && tiff.storesWhiteAsZero()) {
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.WHITE_IS_ZERO,
                            name
                                    + ": this TIFF shows its stored ones as black, as tifffile saves booleans. Black is read as 0, so those cells are 0 here",
                            null);
        }
        if (!kind.hasLayers()) {
            options.noteStack(name, pages);
        } else if (pages == 1) {
            options.noteOneLayer(name);
        }
    }

    private void addPage(int number, int rows, int cols, int start) throws IOException {
        if (decoder.getHeight(number) != rows || decoder.getWidth(number) != cols) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "page " + (number + 1) + " is " + new Size(decoder.getHeight(number), decoder.getWidth(number))
                            + ", page 1 is " + new Size(rows, cols));
        }
        ImageReadParam stripParameters = decoder.getDefaultReadParam();
        for (int top = 0; top < rows; top += MAX_STRIP_PIXELS / cols) {
            stripParameters.setSourceRegion(new Rectangle(0, top, cols, Math.min(MAX_STRIP_PIXELS / cols, rows - top)));
            addStrip(decoder.read(number, stripParameters), start + top * cols);
        }
    }

    private boolean isInterlacedGif() throws IOException {
        return decoder.getFormatName().equalsIgnoreCase("gif")
                && decoder.getImageMetadata(page)
                        .getAsTree("javax_imageio_gif_image_1.0")
                        .getFirstChild()
                        .getAttributes()
                        .getNamedItem("interlaceFlag")
                        .getNodeValue()
                        .equalsIgnoreCase("true");
    }

    private void addStrip(BufferedImage strip, int start) {
        ColorModel model = strip.getColorModel();
        int space = model.getColorSpace().getType();
        if (space != ColorSpace.TYPE_RGB && space != ColorSpace.TYPE_GRAY) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, "the image is neither grey nor RGB");
        }
        // Raw samples are read, because getRGB would apply a gamma to greys and cut them to eight bits.
        int bands = strip.getRaster().getNumBands();
        double[] row = new double[strip.getWidth() * bands];
        for (int y = 0, width = strip.getWidth(); y < strip.getHeight(); y++) {
            strip.getRaster().getPixels(0, y, width, 1, row);
            for (int col = 0, x = 0;
                    col < width;
                    // Each value overwrites samples that have already been read.
                    col++, x += bands) {
                if (model instanceof IndexColorModel palette) {
                    int colour = palette.getRGB((int) row[x]);
                    row[col] = visibleValue(
                            brightness(colour >> 16 & 255, colour >> 8 & 255, colour & 255), colour >>> 24 == 0);
                } else {
                    double value = bands < 3 ? row[x] : brightness(row[x], row[x + 1], row[x + 2]);
                    row[col] = visibleValue(value, model.hasAlpha() && row[x + bands - 1] == 0);
                }
            }
            binarizer.set(start + y * width, row, width);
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
    public ReadOptions options() {
        return options;
    }
}

package io.puzzleq.files.read.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.Magic;
import io.puzzleq.files.read.array.ArrayFile;
import io.puzzleq.files.read.array.ArrayInput;
import io.puzzleq.files.read.array.StoredArray;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.options.ValueType;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a PNG, GIF or BMP image, by default as it looks. */
public final class PictureFile implements ArrayFile {
    public static final List<String> MAGICS = List.of("\u0089PNG", "GIF87a", "GIF89a", "BM????\0\0\0\0");

    private static final int PNG_SIGNATURE_BYTES = 8;

    private final ArrayInput input;
    private final String format;
    private final ImageDecoder decoder;
    private boolean ended;

    public PictureFile(ArrayInput input) throws IOException {
        this.input = input;
        if (!Magic.startsWithAny(input.bytes(), MAGICS)) {
            throw new InputException(input.name() + ": this is not a PNG, TIFF, BMP or GIF image");
        }
        format = Magic.starts(input.bytes(), "GIF") ? "gif" : Magic.starts(input.bytes(), "BM") ? "bmp" : "png";
        decoder = new ImageDecoder(
                input, ImageIO.getImageReadersByFormatName(format).next());
    }

    @Override
    public @Nullable StoredArray next() throws IOException {
        boolean wasEnded = ended;
        ended = true;
        return wasEnded ? null : decoder.guarded(this::picture);
    }

    private StoredArray picture() throws IOException {
        if (format.equals("png") ? isAnimatedPng() : decoder.reader.getNumImages(true) > 1) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "the " + format.toUpperCase(Locale.ROOT)
                            + " is animated; save each frame as a file, or as a page of a TIFF");
        }
        int rows = decoder.reader.getHeight(0);
        if (rows > 1 && rows < 5 && isInterlacedGif()) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID, "Java loses rows of an interlaced GIF of under five; save it as PNG");
        }
        return new StoredArray(
                input.name(),
                input.name(),
                input.sidesOfEach(input.name(), 1, rows, decoder.reader.getWidth(0)),
                false,
                (layer, sink) -> decoder.guarded(() -> decoder.load(0, storedType(), sink)));
    }

    /** Returns null to read the image as shown. Plain greys are the same either way, and are quicker to read as stored. */
    private @Nullable ValueType storedType() throws IOException {
        ImageTypeSpecifier type = decoder.reader.getImageTypes(0).next();
        ColorModel model = type.getColorModel();
        boolean wantsStored = input.options().find(ReadOptions.PIXELS) == ReadOptions.Pixels.STORED;
        return type.getNumBands() == 1 && (wantsStored || !(model instanceof IndexColorModel))
                ? new ValueType('u', type.getBitsPerBand(0) > Byte.SIZE ? 2 : 1, ByteOrder.LITTLE_ENDIAN)
                : null;
    }

    /** Java's decoder knows nothing of animation, and would give only the first frame. */
    private boolean isAnimatedPng() throws IOException {
        ImageInputStream in = decoder.in;
        byte[] chunk = new byte[Integer.BYTES];
        in.setByteOrder(ByteOrder.BIG_ENDIAN);
        for (long at = PNG_SIGNATURE_BYTES; ; ) {
            in.seek(at);
            at += 3 * Integer.BYTES + in.readUnsignedInt();
            in.readFully(chunk);
            String name = new String(chunk, US_ASCII);
            if (name.equals("acTL") || name.equals("IDAT")) {
                boolean isAnimated = name.equals("acTL") && in.readUnsignedInt() > 1;
                in.seek(0);
                return isAnimated;
            }
        }
    }

    private boolean isInterlacedGif() throws IOException {
        return format.equals("gif")
                && decoder.reader
                        .getImageMetadata(0)
                        .getAsTree("javax_imageio_gif_image_1.0")
                        .getFirstChild()
                        .getAttributes()
                        .getNamedItem("interlaceFlag")
                        .getNodeValue()
                        .equalsIgnoreCase("true");
    }

    @Override
    public void close() throws IOException {
        decoder.close();
    }
}

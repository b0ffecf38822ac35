package io.puzzleq.files.read.image;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.options.ValueType;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.IIOException;
import javax.imageio.stream.ImageInputStream;

/**
 * The tags of one page of a TIFF.
 *
 * @param number its place in the file, from 0
 */
record TiffPage(int number, Directory tags, ByteOrder order) {
    private static final int TAG_DEPTH = 32997;

    /** These bits of the subfile type mark a thumbnail and a transparency mask. */
    private static final int NO_IMAGE_OF_ITS_OWN = 5;

    private static final int BIG_TIFF_VERSION = 43;
    private static final int ASCII_TYPE = 2;
    private static final int BYTES_PER_TAG = 64;

    /** The decoder allocates a row of a tile, whatever the page's size. */
    private static final int MAX_TILE_SIDE = 1 << 16;

    private static final int MAX_SAMPLES = 8;
    private static final int BLACK_IS_ZERO = 1;

    /** Leaves out thumbnails. Throws {@link EOFException} if any page is not all there. */
    static List<TiffPage> readAll(ImageInputStream in) throws IOException {
        int pages = countPages(in);
        in.seek(0);
        CompoundDirectory directories;
        try {
            directories = (CompoundDirectory) new TIFFReader().read(in);
        } catch (OutOfMemoryError e) {
            throw new IIOException("a directory within a page claims more than the heap", e);
        }
        List<TiffPage> all = IntStream.range(0, directories.directoryCount())
                .mapToObj(number -> new TiffPage(number, directories.getDirectory(number), in.getByteOrder()))
                .toList();
        if (all.isEmpty()
                || all.size() != pages
                || !hasBytes(
                        in, all.stream().mapToLong(TiffPage::endOfData).max().orElse(0))) {
            throw new EOFException();
        }
        in.seek(0);
        List<TiffPage> images = all.stream()
                .filter(page -> (page.tag(TIFF.TAG_SUBFILE_TYPE, 0) & NO_IMAGE_OF_ITS_OWN) == 0)
                .toList();
        return images.isEmpty() ? all : images;
    }

    /**
     * The library takes a chain of pages that breaks off for a shorter one, which would silently make a volume thinner. It also
     * holds the values of all tags, however many the file claims.
     */
    private static int countPages(ImageInputStream in) throws IOException {
        in.setByteOrder(in.read() == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        in.seek(Short.BYTES);
        boolean isBig = in.readUnsignedShort() == BIG_TIFF_VERSION;
        in.skipBytes(isBig ? Integer.BYTES : 0);
        Set<Long> seen = new HashSet<>();
        long heapLeft = Runtime.getRuntime().maxMemory() / 8;
        for (long page = offset(in, isBig); page != 0; page = offset(in, isBig)) {
            if (!seen.add(page)) {
                throw new IIOException("the pages form a loop");
            }
            in.seek(page);
            for (long tags = isBig ? in.readLong() : in.readUnsignedShort(); tags > 0; tags--) {
                in.readUnsignedShort();
                int bytesOfValue = in.readUnsignedShort() <= ASCII_TYPE ? 1 : Integer.BYTES;
                heapLeft -=
                        BYTES_PER_TAG + Math.min(Integer.MAX_VALUE, offset(in, isBig) & Long.MAX_VALUE) * bytesOfValue;
                offset(in, isBig);
                if (heapLeft < 0) {
                    throw new IIOException("Unsupported size of its tags for this heap");
                }
            }
        }
        return seen.size();
    }

    private static long offset(ImageInputStream in, boolean isBig) throws IOException {
        return isBig ? in.readLong() : in.readUnsignedInt();
    }

    static boolean hasBytes(ImageInputStream in, long length) throws IOException {
        in.seek(Math.max(0, length - 1));
        return in.read() >= 0;
    }

    private long[] numbers(int tag) {
        Entry entry = tags.getEntryById(tag);
        if (entry == null) {
            return new long[0];
        }
        Object value = entry.getValue();
        return value instanceof Number one
                ? new long[] {one.longValue()}
                : IntStream.range(0, Array.getLength(value))
                        .mapToLong(i -> ((Number) Array.get(value, i)).longValue())
                        .toArray();
    }

    private long tag(int tag, long otherwise) {
        long[] values = numbers(tag);
        return values.length == 0 ? otherwise : values[0];
    }

    private long endOfData() {
        boolean isTiled = tags.getEntryById(TIFF.TAG_TILE_OFFSETS) != null;
        long[] offsets = numbers(isTiled ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
        long[] lengths = numbers(isTiled ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
        return IntStream.range(0, Math.min(offsets.length, lengths.length))
                .mapToLong(i -> offsets[i] + lengths[i])
                .max()
                .orElse(0);
    }

    long rows() {
        return tag(TIFF.TAG_IMAGE_HEIGHT, 0);
    }

    long cols() {
        return tag(TIFF.TAG_IMAGE_WIDTH, 0);
    }

    long samples() {
        return tag(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
    }

    long depth() {
        return tag(TAG_DEPTH, 1);
    }

    String description() {
        Entry entry = tags.getEntryById(TIFF.TAG_IMAGE_DESCRIPTION);
        return entry == null ? "" : entry.getValue() instanceof String text ? text : entry.getValueAsString();
    }

    /** Returns where the values start if they are stored as they are, in whole bytes. Otherwise it returns -1. */
    long startOfPlainValues() {
        boolean isPlain = tag(TIFF.TAG_COMPRESSION, 1) == 1
                && samples() == 1
                && tag(TIFF.TAG_BITS_PER_SAMPLE, 1) == (long) Byte.SIZE * type().bytes();
        return isPlain ? tag(TIFF.TAG_STRIP_OFFSETS, -1) : -1;
    }

    /** Whether the page looks as its one value a pixel says, with no palette and no inversion. */
    boolean looksAsStored() {
        return samples() == 1 && tag(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, BLACK_IS_ZERO) == BLACK_IS_ZERO;
    }

    ValueType type() {
        int bytes =
                Integer.highestOneBit((int) Math.max(1, 2 * ((tag(TIFF.TAG_BITS_PER_SAMPLE, 1) + 7) / Byte.SIZE) - 1));
        long format = tag(TIFF.TAG_SAMPLE_FORMAT, 1);
        return new ValueType(format == 3 ? 'f' : format == 2 ? 'i' : 'u', bytes, order);
    }

    /** Throws {@link InvalidJobException} unless each pixel is one real number, a colour, or one of those with a transparency. */
    void checkPixels() throws IIOException {
        if (tag(TIFF.TAG_TILE_WIDTH, 0) > Math.max(MAX_TILE_SIDE, 2 * cols()) || samples() > MAX_SAMPLES) {
            throw new IIOException("Unsupported size of its tiles or pixels");
        }
        boolean isGrey = tag(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, BLACK_IS_ZERO) <= BLACK_IS_ZERO;
        boolean hasAlpha = tag(TIFF.TAG_EXTRA_SAMPLES, 1) != 0;
        ValueType type = type();
        String fault = isGrey && samples() > (hasAlpha ? 2 : 1)
                ? "the TIFF has " + samples() + " channels in each pixel; save one of them"
                : tag(TIFF.TAG_SAMPLE_FORMAT, 1) > 4
                                || (type.letter() == 'f' ? type.bytes() == 1 || type.bytes() > 8 : type.bytes() > 4)
                        ? "a TIFF of 64-bit integers or of complex numbers can't be decoded; save it with fewer bits, or as .npy"
                        : null;
        if (fault != null) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, fault);
        }
    }
}

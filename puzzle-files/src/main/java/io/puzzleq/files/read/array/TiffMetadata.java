package io.puzzleq.files.read.array;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.imageio.IIOException;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a TIFF's page count and tags. Java's decoder is not enough: it mistakes a truncated file for one with fewer
 * pages, and ignores the axes that ImageJ, OME and tifffile describe.
 */
final class TiffMetadata {
    private static final int WIDTH = 256;
    private static final int HEIGHT = 257;
    private static final int BITS = 258;
    private static final int PHOTOMETRIC = 262;
    private static final int DESCRIPTION = 270;
    private static final int SAMPLES = 277;
    private static final int PREDICTOR = 317;
    private static final int SAMPLE_FORMAT = 339;
    private static final int DEPTH = 32997;

    private static final int ENTRY_BYTES = 12;
    private static final int SHORT_TYPE = 3;
    private static final int FLOAT_FORMAT = 3;
    private static final int MAX_DESCRIPTION_BYTES = 1 << 16;

    private static final Pattern NAMED_AXIS =
            Pattern.compile("(?:\n(?:channels|slices|frames)=| Size[CZT]=\")(\\d{1,9})");
    private static final Pattern SHAPE = Pattern.compile("\"shape\": \\[([\\d, ]{1,99})]");
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})");

    private final ImageInputStream in;

    /** The first value of each of the first page's tags. */
    private final Map<Integer, Long> tags = new HashMap<>();

    private String description = "";
    private int pages;

    private TiffMetadata(ImageInputStream in) {
        this.in = in;
    }

    /** Throws {@link EOFException} if the chain of pages breaks off. The stream is left at its start. */
    static TiffMetadata read(ImageInputStream in) throws IOException {
        TiffMetadata metadata = new TiffMetadata(in);
        in.setByteOrder(in.read() == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        in.seek(Integer.BYTES);
        Set<Long> seen = new HashSet<>();
        for (long page = in.readUnsignedInt(); page != 0; page = in.readUnsignedInt()) {
            if (!seen.add(page)) {
                throw new IIOException("the pages form a loop");
            }
            in.seek(page);
            long end = page + Short.BYTES + (long) ENTRY_BYTES * in.readUnsignedShort();
            for (long entry = page + Short.BYTES; metadata.pages == 0 && entry < end; entry += ENTRY_BYTES) {
                metadata.readTag(entry);
            }
            metadata.pages++;
            in.seek(end);
        }
        in.seek(0);
        return metadata;
    }

    private void readTag(long entry) throws IOException {
        in.seek(entry);
        int tag = in.readUnsignedShort();
        int type = in.readUnsignedShort();
        long count = in.readUnsignedInt();
        if (tag == DESCRIPTION && count > Integer.BYTES && description.isEmpty()) {
            byte[] text = new byte[(int) Math.min(count, MAX_DESCRIPTION_BYTES)];
            in.seek(in.readUnsignedInt());
            in.readFully(text);
            description = new String(text, StandardCharsets.ISO_8859_1);
        } else if (type == SHORT_TYPE) {
            if (count > 2) {
                in.seek(in.readUnsignedInt());
            }
            tags.put(tag, (long) in.readUnsignedShort());
        } else {
            tags.put(tag, in.readUnsignedInt());
        }
    }

    private long tag(int tag) {
        return tags.getOrDefault(tag, 1L);
    }

    int pages() {
        return pages;
    }

    boolean storesWhiteAsZero() {
        return tag(PHOTOMETRIC) == 0;
    }

    /** Describes a feature that may have kept Java from decoding a valid file, or returns null. */
    @Nullable
    String unsupportedFeature() {
        if (tag(BITS) == Long.SIZE && tag(SAMPLE_FORMAT) != FLOAT_FORMAT) {
            return "Java can't decode a TIFF of 64-bit integers; save it with 8 bits, or as .npy";
        }
        return tag(BITS) > Byte.SIZE && tag(PREDICTOR) > 1
                ? "Java can't decode a TIFF of over 8 bits with a predictor; save it without one, or as .npy"
                : null;
    }

    /**
     * Explains why the pages are not the boards, or with {@code layered} the layers, that were saved. Returns null if
     * they are.
     */
    @Nullable
    String layoutError(boolean layered) throws IOException {
        Matcher shape = SHAPE.matcher(description);
        boolean fromArray = shape.find();
        List<Long> axes = fromArray ? sidesOverOne(NUMBER, shape.group(1)) : sidesOverOne(NAMED_AXIS, description);
        // The last axes of a saved array are those within a page.
        if (fromArray) {
            long inPage = List.of(WIDTH, HEIGHT, SAMPLES).stream()
                    .filter(side -> tag(side) > 1)
                    .count();
            axes = axes.subList(0, (int) Math.max(0, axes.size() - inPage));
        }
        double slices = axes.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
        if (tag(DEPTH) > 1 || pages == 1 && slices > 1 && hasRoomFor(slices)) {
            return "the TIFF holds all its slices in one page; save each slice as a page, or the array as .npy";
        }
        if (layered && axes.size() > 1 && slices == pages) {
            return "the TIFF's pages are " + axes.stream().map(String::valueOf).collect(Collectors.joining("x"))
                    + " slices, channels or times; save each volume as its own file, or all as a .npy array of four axes";
        }
        return layered && fromArray && pages == 1 && tag(SAMPLES) > 1
                ? "an axis of " + tag(SAMPLES)
                        + " was saved as colours; give tifffile photometric='minisblack', or save .npy"
                : null;
    }

    private static List<Long> sidesOverOne(Pattern side, String text) {
        return side.matcher(text)
                .results()
                .map(found -> Long.valueOf(found.group(1)))
                .filter(length -> length > 1)
                .toList();
    }

    /**
     * Whether the file is long enough for this many slices. A slice that was copied out of a stack may keep the stack's
     * description.
     */
    private boolean hasRoomFor(double slices) throws IOException {
        in.seek((long) Math.min(1L << 40, slices * tag(WIDTH) * tag(HEIGHT) * tag(BITS) / Byte.SIZE));
        boolean hasRoom = in.read() >= 0;
        in.seek(0);
        return hasRoom;
    }
}

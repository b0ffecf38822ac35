package io.puzzleq.files.read.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.text.UserText;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The header of a .npy file.
 *
 * @param type NumPy's letter for the item type: b, i, u or f
 */
public record NpyHeader(char type, int itemSize, ByteOrder order, boolean fortran, List<Long> shape) {
    public static final String MAGIC = "\u0093NUMPY";

    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final Pattern DESCR = Pattern.compile("'descr': *'([<>|=]?)(b(?=1)|[iu]|f(?!1))([1248])'");
    private static final Pattern FORTRAN = Pattern.compile("'fortran_order': *(True|False)");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\(((?:\\d{1,18}L?, *){0,4}\\d{1,18})L?,? *\\)");

    static NpyHeader read(String name, DataInputStream in) throws IOException {
        if (!new String(in.readNBytes(MAGIC.length()), ISO_8859_1).equals(MAGIC)) {
            throw new InputException(name + ": expected the start of a .npy array");
        }
        int major = in.readUnsignedByte();
        in.readUnsignedByte();
        int length = major == 1 ? Short.reverseBytes(in.readShort()) & 0xFFFF : Integer.reverseBytes(in.readInt());
        if (major < 1 || major > 3 || length < 0 || length > MAX_HEADER_BYTES) {
            throw new InputException(name + ": the .npy header is damaged, or of a version after 3");
        }
        String text = new String(in.readNBytes(length), UTF_8).replace('"', '\'');
        Matcher descr = DESCR.matcher(text);
        Matcher fortran = FORTRAN.matcher(text);
        Matcher shape = SHAPE.matcher(text);
        if (!descr.find() || !fortran.find() || !shape.find()) {
            throw new InputException(
                    name + ": a .npy array must have 2 to 4 axes of booleans, integers or floats, and this one is "
                            + UserText.escape(UserText.truncate(text.strip(), 120)));
        }
        return new NpyHeader(
                descr.group(2).charAt(0),
                Integer.parseInt(descr.group(3)),
                descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                fortran.group(1).equals("True"),
                Stream.of(shape.group(1).split("\\D+")).map(Long::valueOf).toList());
    }

    /** Reads the next item from a buffer that has this array's byte order. For booleans, any byte but 0 is true. */
    double nextValue(ByteBuffer items) {
        if (type == 'f') {
            return itemSize == 8 ? items.getDouble() : itemSize == 4 ? items.getFloat() : half(items.getShort());
        }
        long bits = switch (itemSize) {
            case 1 -> items.get();
            case 2 -> items.getShort();
            case 4 -> items.getInt();
            default -> items.getLong();
        };
        if (type == 'b') {
            return bits == 0 ? 0 : 1;
        }
        return type == 'u' && bits < 0 ? bits + Math.scalb(1.0, 8 * itemSize) : bits;
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 31;
        int fraction = bits & 1023;
        double special = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        double size = exponent == 31
                ? special
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }
}

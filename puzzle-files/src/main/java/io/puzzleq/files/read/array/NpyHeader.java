package io.puzzleq.files.read.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.options.ValueType;
import io.puzzleq.jobs.text.UserText;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The header of a .npy file. */
public record NpyHeader(ValueType type, boolean fortran, List<Long> shape) {
    public static final String MAGIC = "\u0093NUMPY";

    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final Pattern DESCR = Pattern.compile("'descr': *'([^']*)'");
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
        ValueType type = descr.find() ? ValueType.parse(descr.group(1)) : null;
        if (type == null || !fortran.find() || !shape.find()) {
            throw new InputException(
                    name + ": a .npy array must have 2 to 4 axes of booleans, integers or floats, and this one is "
                            + UserText.escape(UserText.truncate(text.strip(), 120)));
        }
        return new NpyHeader(
                type,
                fortran.group(1).equals("True"),
                Stream.of(shape.group(1).split("\\D+")).map(Long::valueOf).toList());
    }
}

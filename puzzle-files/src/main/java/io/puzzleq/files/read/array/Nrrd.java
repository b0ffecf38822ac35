package io.puzzleq.files.read.array;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.options.ValueType;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the header of the NRRD format, .nrrd or .nhdr. */
public final class Nrrd {
    private static final Pattern START = Pattern.compile("(\u00EF\u00BB\u00BF)?NRRD000\\d");

    /** An axis of any other kind holds colours or the like. */
    private static final Set<String> SPATIAL_KINDS = Set.of("domain", "space", "time", "none", "???", "stub", "scalar");

    private Nrrd() {}

    public static boolean starts(String head) {
        return START.matcher(head).lookingAt();
    }

    public static RawFile open(ArrayInput input) throws IOException {
        TextHeader header = new TextHeader(input);
        for (String line = header.readLine(); line != null && !line.isEmpty(); line = header.readLine()) {
            String[] field = line.split(":(?!=)", 2);
            if (field.length == 2 && !line.startsWith("#")) {
                header.put(field[0], field[1]);
            }
        }
        TextHeader.Encoding encoding = switch (header.get("encoding").toLowerCase(Locale.ROOT)) {
            case "raw" -> TextHeader.Encoding.RAW;
            case "ascii", "text", "txt" -> TextHeader.Encoding.TEXT;
            case "gzip", "gz" -> TextHeader.Encoding.GZIP;
            default -> throw header.unsupported("encoding");
        };
        checkKinds(header);
        ValueType type = type(header);
        if (type.bytes() > 1 && encoding != TextHeader.Encoding.TEXT) {
            type = switch (header.get("endian").toLowerCase(Locale.ROOT)) {
                case "little" -> type;
                case "big" -> type.in(ByteOrder.BIG_ENDIAN);
                default -> throw header.unsupported("endian");
            };
        }
        return header.open(
                header.shape("dimension", "sizes"),
                type,
                new TextHeader.Placement(
                        header.find("data file"),
                        encoding,
                        header.number("line skip", 0),
                        header.number("byte skip", -1)));
    }

    private static void checkKinds(TextHeader header) throws InputException {
        String[] sizes = header.get("sizes").split("\\s+");
        String[] kinds = Objects.requireNonNullElse(header.find("kinds"), "none")
                .toLowerCase(Locale.ROOT)
                .split("\\s+");
        for (int axis = 0; axis < Math.min(sizes.length, kinds.length); axis++) {
            if (!SPATIAL_KINDS.contains(kinds[axis]) && !sizes[axis].equals("1")) {
                throw header.unsupported("kinds");
            }
        }
    }

    /** The format has several spellings for each type, as C does. */
    private static ValueType type(TextHeader header) throws InputException {
        String name = header.get("type").toLowerCase(Locale.ROOT);
        String sign = name.startsWith("u") ? "u" : "i";
        String inNumPy = switch (name.replaceAll("^(unsigned|signed|u)|_t$|\\s", "")) {
            case "char", "int8" -> sign + 1;
            case "short", "shortint", "int16" -> sign + 2;
            case "int", "int32" -> sign + 4;
            case "longlong", "longlongint", "int64" -> sign + 8;
            case "float" -> "f4";
            case "double" -> "f8";
            default -> throw header.unsupported("type");
        };
        return requireNonNull(ValueType.parse(inNumPy));
    }
}

package io.puzzleq.files.read.array;

import io.puzzleq.jobs.options.ValueType;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the header of ITK's MetaImage format, .mhd or .mha. */
public final class MetaImage {
    private static final Pattern START = Pattern.compile("(?s)(\u00EF\u00BB\u00BF)?\\s*(\\w+\\h*=.*)?\\bNDims\\h*=.*");
    private static final String DATA_FILE = "ElementDataFile";

    /** In this format a long has four bytes. */
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("MET_CHAR", "i1"),
            Map.entry("MET_UCHAR", "u1"),
            Map.entry("MET_SHORT", "i2"),
            Map.entry("MET_USHORT", "u2"),
            Map.entry("MET_INT", "i4"),
            Map.entry("MET_UINT", "u4"),
            Map.entry("MET_LONG", "i4"),
            Map.entry("MET_ULONG", "u4"),
            Map.entry("MET_LONG_LONG", "i8"),
            Map.entry("MET_ULONG_LONG", "u8"),
            Map.entry("MET_FLOAT", "f4"),
            Map.entry("MET_DOUBLE", "f8"));

    private MetaImage() {}

    public static boolean starts(String head) {
        return head.contains("NDims") && START.matcher(head).matches();
    }

    public static RawFile open(ArrayInput input) throws IOException {
        TextHeader header = new TextHeader(input);
        for (String line = header.readLine();
                line != null;
                line = header.find(DATA_FILE) == null ? header.readLine() : null) {
            String[] field = line.split("=", 2);
            header.put(field[0], field[field.length - 1]);
        }
        ValueType type =
                ValueType.parse(TYPES.getOrDefault(header.get("ElementType").toUpperCase(Locale.ROOT), ""));
        if (type == null) {
            throw header.unsupported("ElementType");
        }
        if (header.number("ElementNumberOfChannels", 0) > 1) {
            throw header.unsupported("ElementNumberOfChannels");
        }
        boolean isBigEndian = isTrue(header, "BinaryDataByteOrderMSB") || isTrue(header, "ElementByteOrderMSB");
        TextHeader.Encoding encoding = header.find("BinaryData") != null && !isTrue(header, "BinaryData")
                ? TextHeader.Encoding.TEXT
                : isTrue(header, "CompressedData") ? TextHeader.Encoding.ZLIB : TextHeader.Encoding.RAW;
        String file = header.get(DATA_FILE);
        return header.open(
                header.shape("NDims", "DimSize"),
                isBigEndian ? type.in(ByteOrder.BIG_ENDIAN) : type,
                new TextHeader.Placement(
                        file.equalsIgnoreCase("LOCAL") ? null : file, encoding, 0, header.number("HeaderSize", -1)));
    }

    private static boolean isTrue(TextHeader header, String name) {
        return String.valueOf(header.find(name)).matches("[Tt1].*");
    }
}

package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.GridDecoder.badGrid;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Reads a packed grid: an object with rows, cols and bits, and with layers if it is a volume. */
final class PackedGridDecoder {
    private PackedGridDecoder() {}

    static Cells read(JsonParser parser, @Nullable ByteBuffer text) throws IOException {
        long layers = -1;
        long rows = -1;
        long cols = -1;
        byte[] bits = null;
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            parser.nextToken();
            if (field.equals("layers") && layers < 0) {
                layers = side(parser, field);
            } else if (field.equals("rows") && rows < 0) {
                rows = side(parser, field);
            } else if (field.equals("cols") && cols < 0) {
                cols = side(parser, field);
            } else if (field.equals("bits") && bits == null) {
                bits = base64(parser, text);
            } else {
                throw badGrid("a packed grid has rows, cols, bits and perhaps layers, once each, and no further "
                        + UserText.quote(field));
            }
            if (rows >= 0 && cols >= 0) {
                // Checks the limits now, before an oversized bits string is decoded.
                size(layers, rows, cols);
            }
        }
        if (rows < 0 || cols < 0 || bits == null) {
            throw badGrid("a packed grid needs rows, cols and bits");
        }
        Size size = size(layers, rows, cols);
        if (bits.length != size.packedBytes()) {
            throw badGrid("bits has " + bits.length + " bytes, but " + (layers < 0 ? "" : layers + " layers of ") + rows
                    + " rows of " + cols + " cells take " + size.packedBytes()
                    + ", with each row padded to whole bytes");
        }
        return size.unpack(bits);
    }

    private static Size size(long layers, long rows, long cols) {
        return layers < 0 ? Size.of(rows, cols) : Size.of(layers, rows, cols);
    }

    private static long side(JsonParser parser, String field) throws IOException {
        double value = JsonSupport.number(parser);
        if (value < 0 || value != Math.rint(value)) {
            throw badGrid(field + " is a positive integer, not " + JsonSupport.describe(parser));
        }
        return (long) value;
    }

    private static byte[] base64(JsonParser parser, @Nullable ByteBuffer text) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            throw badGrid("bits is a base64 string, not " + JsonSupport.describe(parser));
        }
        try {
            ByteBuffer unescaped = text == null ? null : inPlace(parser, text);
            return unescaped != null
                    ? Base64.getDecoder().decode(unescaped).array()
                    : Base64.getDecoder()
                            .decode(parser.getText().replace("\n", "").replace("\r", ""));
        } catch (IllegalArgumentException e) {
            throw badGrid("bits is not base64: " + e.getMessage());
        }
    }

    /**
     * Returns the bytes of the string at the parser, or null if it has escapes. This avoids making a String, which
     * takes longer than decoding the base64.
     */
    private static @Nullable ByteBuffer inPlace(JsonParser parser, ByteBuffer text) {
        int start = text.position() + (int) parser.currentTokenLocation().getByteOffset() + 1;
        int end = Utf8Bytes.endOfPlainString(text.array(), start, text.limit());
        return end < text.limit() && text.get(end) == '"' && end - start <= JobLimits.MAX_JSON_STRING_CHARACTERS
                ? ByteBuffer.wrap(text.array(), start, end - start)
                : null;
    }
}

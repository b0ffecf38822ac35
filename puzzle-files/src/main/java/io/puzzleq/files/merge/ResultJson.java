package io.puzzleq.files.merge;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.json.JsonSupport;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads or replaces one top-level field of a result, and leaves all its other bytes alone. */
final class ResultJson {
    private ResultJson() {}

    /** Returns the field as text, or null if it is absent or the JSON breaks before it. */
    static @Nullable String find(byte[] json, String field) {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(json)) {
            return moveTo(parser, field) ? parser.getText() : null;
        } catch (IOException notJson) {
            return null;
        }
    }

    /** A result that has no index stays as it is. */
    static byte[] withIndex(byte[] json, long index) throws IOException {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(json)) {
            if (!moveTo(parser, "index")) {
                return json;
            }
            int start = (int) parser.currentTokenLocation().getByteOffset();
            int end = start + parser.getTextLength() + (parser.currentToken() == JsonToken.VALUE_STRING ? 2 : 0);
            byte[] digits = Long.toString(index).getBytes(US_ASCII);
            return ByteBuffer.allocate(json.length - (end - start) + digits.length)
                    .put(json, 0, start)
                    .put(digits)
                    .put(json, end, json.length - end)
                    .array();
        }
    }

    private static boolean moveTo(JsonParser parser, String field) throws IOException {
        parser.nextToken();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            if (name.equals(field)) {
                return true;
            }
            parser.skipChildren();
        }
        return false;
    }
}

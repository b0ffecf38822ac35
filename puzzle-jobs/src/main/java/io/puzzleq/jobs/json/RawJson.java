package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value exactly as it was written. Its text has one character for each byte, so that even invalid UTF-8 is kept.
 *
 * @param name the name of the member that has this value, or ""
 */
public record RawJson(String name, String text) {
    public static String asByteChars(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    /** Returns a JSON string for text that has one character for each byte. */
    public static String quoted(String byteChars) {
        return JsonSupport.quoted(byteChars);
    }

    /**
     * Returns an object's members or an array's elements. Returns null unless the text is exactly one object or array.
     */
    public @Nullable List<RawJson> children() {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(text.toCharArray())) {
            JsonToken first = parser.nextToken();
            if (first == null || !first.isStructStart()) {
                return null;
            }
            List<RawJson> children = new ArrayList<>();
            while (!parser.nextValue().isStructEnd()) {
                String member = requireNonNullElse(parser.currentName(), "");
                int start = (int) parser.currentTokenLocation().getCharOffset();
                boolean isLiteral =
                        parser.currentToken().isScalarValue() && parser.currentToken() != JsonToken.VALUE_STRING;
                parser.skipChildren().finishToken();
                int end = isLiteral
                        ? start + parser.getTextLength()
                        : (int) parser.currentLocation().getCharOffset();
                children.add(new RawJson(member, text.substring(start, end)));
            }
            return parser.nextToken() == null ? children : null;
        } catch (IOException notJson) {
            return null;
        }
    }

    /** Returns the decoded string, or null unless this value is a string in valid UTF-8. */
    public @Nullable String string() {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(text.getBytes(ISO_8859_1))) {
            return parser.nextToken() == JsonToken.VALUE_STRING ? parser.getText() : null;
        } catch (IOException notText) {
            return null;
        }
    }

    public boolean isArray() {
        return text.startsWith("[");
    }

    public static String object(List<RawJson> members) {
        return members.stream().map(RawJson::asMember).collect(joining(",", "{", "}"));
    }

    public String asMember() {
        return quoted(name) + ":" + text;
    }
}

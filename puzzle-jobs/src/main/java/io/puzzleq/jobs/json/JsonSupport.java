package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The JSON parser's settings, and helpers that the job and result codecs share. */
public final class JsonSupport {
    static final int VERSION = 1;

    public static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(JobLimits.MAX_JSON_DEPTH)
                    .maxStringLength(JobLimits.MAX_JSON_STRING_CHARACTERS)
                    .build())
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private static final int MAX_WORDS = 8;

    private JsonSupport() {}

    /** Returns the bytes of a JSON fragment that is written with single quotes in place of double ones. */
    static byte[] ascii(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    public static String quoted(String text) {
        ByteArrayBuilder quoted = new ByteArrayBuilder();
        try (JsonGenerator json = FACTORY.createGenerator(quoted)) {
            json.writeString(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new String(quoted.toByteArray(), UTF_8);
    }

    static String copyMeta(JsonParser parser) throws IOException {
        byte[] copy = copy(parser, JobLimits.MAX_META_BYTES);
        checkMetaSize(copy == null ? Integer.MAX_VALUE : copy.length);
        return new String(Objects.requireNonNull(copy), UTF_8);
    }

    /**
     * Copies the value at the parser onto one line, with every number exactly as written. Returns null once the copy
     * passes the limit.
     */
    public static byte @Nullable [] copy(JsonParser parser, int maxBytes) throws IOException {
        ByteArrayBuilder copy = new ByteArrayBuilder();
        try (JsonGenerator json = FACTORY.createGenerator(copy)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                if (token.isNumeric()) {
                    json.writeNumber(parser.getText());
                } else if (token == JsonToken.FIELD_NAME) {
                    json.writeFieldName(checkName(parser.currentName()));
                } else {
                    json.copyCurrentEvent(parser);
                }
                if (copy.size() + json.getOutputBuffered() > maxBytes) {
                    return null;
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0 && parser.nextToken() != null);
        }
        return copy.toByteArray();
    }

    static RawFieldValue rawValue(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            return new RawFieldValue(RawFieldValue.Form.NESTED, describe(parser));
        }
        RawFieldValue.Form form = token.isNumeric()
                ? RawFieldValue.Form.NUMBER
                : token.isBoolean() ? RawFieldValue.Form.BOOLEAN : RawFieldValue.Form.STRING;
        return new RawFieldValue(form, parser.getText());
    }

    /**
     * Like {@link #rawValue}, but also reads a short array of words. After any other array, the parser may be left
     * inside it.
     */
    static RawFieldValue rawValueOrWords(JsonParser parser) throws IOException {
        RawFieldValue nested = rawValue(parser);
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            return nested;
        }
        List<String> words = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING
                && words.size() < MAX_WORDS
                && parser.getText().matches("\\w{1,40}")) {
            words.add(parser.getText());
        }
        return parser.currentToken() == JsonToken.END_ARRAY
                ? new RawFieldValue(RawFieldValue.Form.WORDS, String.join(",", words))
                : nested;
    }

    static void checkVersion(JsonParser parser) throws IOException {
        if (number(parser) != VERSION) {
            throw new InvalidJobException(
                    ErrorCode.UNSUPPORTED_VERSION,
                    "v is " + describe(parser) + ", and this release reads only version 1");
        }
    }

    /**
     * Rejects a name with a lone surrogate, which stands for bytes that were not UTF-8. Jackson could not read such a
     * name back.
     */
    static String checkName(String name) {
        if (name.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new InvalidJobException(
                    ErrorCode.BAD_JSON, "the name " + UserText.quote(name) + " has half of a surrogate pair");
        }
        return name;
    }

    /** Returns the number at the parser, or NaN if something else is there. */
    static double number(JsonParser parser) throws IOException {
        return parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.NaN;
    }

    static void checkMetaSize(int bytes) {
        if (bytes > JobLimits.MAX_META_BYTES) {
            throw new InvalidJobException(ErrorCode.TOO_LARGE, "meta is past the limit of 4 KiB");
        }
    }

    /** Describes the value at the parser for an error message. */
    static String describe(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_ARRAY -> "an array";
            case START_OBJECT -> "an object";
            case VALUE_STRING -> "the string " + UserText.quote(parser.getText());
            default -> UserText.truncate(parser.getText(), 40);
        };
    }
}

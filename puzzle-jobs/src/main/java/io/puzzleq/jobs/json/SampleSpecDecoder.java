package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.sample.SampleSpec;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a sample's {@code random}. */
public final class SampleSpecDecoder {
    private static final int MAX_BYTES = 1024;

    private SampleSpecDecoder() {}

    static SampleSpec read(JsonParser parser) throws IOException {
        byte[] json = parser.currentToken() == JsonToken.START_OBJECT ? JsonSupport.copy(parser, MAX_BYTES) : null;
        if (json == null) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "random is a small object, such as {\"size\":\"10x10\",\"count\":1000}");
        }
        return parse(new String(json, UTF_8));
    }

    /** Throws {@link InvalidJobException} if a field is given twice. */
    public static SampleSpec parse(String json) throws IOException {
        Map<String, RawFieldValue> members = new LinkedHashMap<>();
        try (JsonParser parser = JsonSupport.FACTORY.createParser(json)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.VALUE_NULL
                        && members.put(name, JsonSupport.rawValue(parser)) != null) {
                    throw new InvalidJobException(
                            ErrorCode.BAD_FIELD, "random: the field " + UserText.quote(name) + " is given twice");
                }
                parser.skipChildren();
            }
        }
        return new SampleSpec(members, json);
    }
}

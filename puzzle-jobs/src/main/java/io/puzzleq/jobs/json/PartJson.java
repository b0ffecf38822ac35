package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.model.Part;
import java.io.IOException;
import java.util.regex.Pattern;

/** Reads and writes a job's or a result's {@code part} and {@code whole}. */
final class PartJson {
    private static final Pattern WHOLE = Pattern.compile("[\\w.-]{1,64}");

    private PartJson() {}

    static Part read(JsonParser parser) throws IOException {
        double k = parser.currentToken() == JsonToken.START_ARRAY
                        && parser.nextToken().isNumeric()
                ? JsonSupport.number(parser)
                : -1;
        double n = k >= 0 && parser.nextToken().isNumeric() ? JsonSupport.number(parser) : 0;
        if (k != (int) k
                || n != (int) n
                || k < 0
                || k >= n
                || n > Part.MAX_PARTS
                || parser.nextToken() != JsonToken.END_ARRAY) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "part is [k,n], with k from 0 to n - 1 and n up to 1,000,000,000");
        }
        return new Part((int) k, (int) n, null);
    }

    static String readWhole(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING
                || !WHOLE.matcher(parser.getText()).matches()) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "whole is a string as split writes it, not " + JsonSupport.describe(parser));
        }
        return parser.getText();
    }

    /** Returns both fields with a comma before each, to follow other members of an object. */
    static String write(Part part) {
        return ",\"part\":[" + part.k() + "," + part.n() + "]"
                + (part.whole() == null ? "" : ",\"whole\":\"" + part.whole() + '"');
    }
}

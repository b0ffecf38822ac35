package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Checks JSON syntax, and rewords the parser's errors for a user who must correct the file. */
public final class JsonSyntax {
    private static final Pattern PARSER_DETAILS =
            Pattern.compile("(?s)( \\(for |: enable `| \\(not recognized as| \\(start marker|\\n).*");

    public enum Validity {
        VALID,
        /** The text ends early, but is valid up to there. */
        TRUNCATED,
        MALFORMED
    }

    private JsonSyntax() {}

    /** Checks the text's first value, and reads little beyond it. */
    public static Validity check(InputStream text) throws IOException {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(text)) {
            parser.nextToken();
            parser.skipChildren();
            return Validity.VALID;
        } catch (JsonProcessingException e) {
            return isTruncated(e) ? Validity.TRUNCATED : Validity.MALFORMED;
        }
    }

    public static JobError errorOf(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof StreamConstraintsException) {
            return new JobError(ErrorCode.TOO_LARGE, describeLimit(message));
        }
        if (isTruncated(e)) {
            return new JobError(ErrorCode.BAD_JSON, "the JSON is cut short");
        }
        String column =
                e.getLocation() == null ? "" : " at column " + e.getLocation().getColumnNr();
        String cause = PARSER_DETAILS.matcher(message).replaceFirst("");
        return new JobError(
                ErrorCode.BAD_JSON, "bad JSON" + column + ": " + UserText.escape(UserText.truncate(cause, 200)));
    }

    /** Returns the error's line, counted from 0. Truncated JSON is reported at its first line. */
    static int lineOf(JsonProcessingException e) {
        return e.getLocation() == null || isTruncated(e)
                ? 0
                : Math.max(0, e.getLocation().getLineNr() - 1);
    }

    private static String describeLimit(String message) {
        if (message.contains("nesting")) {
            return "the JSON is nested past the limit of 32 deep";
        }
        return message.startsWith("String")
                ? "a string is past the limit of 40,000,000 characters"
                : message.replaceAll(", from `.*`", "");
    }

    private static boolean isTruncated(JsonProcessingException e) {
        return e instanceof JsonEOFException
                || String.valueOf(e.getOriginalMessage()).contains("end-of-input");
    }
}

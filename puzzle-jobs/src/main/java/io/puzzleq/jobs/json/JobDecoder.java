package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.JobOptions;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.UserText;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON job. Whatever the text, the outcome is a job or a rejection.
 *
 * @param gridField where other people's records hold the grid; their unknown fields then move into {@code meta}
 */
public record JobDecoder(JobOptions defaults, @Nullable String gridField) {
    public static final JobDecoder STRICT = new JobDecoder(JobOptions.NONE, null);

    /** Jackson's advice about its own settings is no use to someone mending a file. */
    private static final Pattern JARGON =
            Pattern.compile("(?s)( \\(for |: enable `| \\(not recognized as| \\(start marker|\\n).*");

    /** Names the place of a line of the job, counted from 0. It is asked only when the job is broken. */
    public interface Place {
        String ofLine(int line);
    }

    /** Reads a Kafka record's value. The rejection holds no copy of it. */
    public Entry decode(@Nullable ByteBuffer value, Place place) {
        if (value == null) {
            return new Rejected(
                    Identity.UNKNOWN,
                    new Problem(ErrorCode.BAD_JSON, "the value is null, not a JSON job").at(place.ofLine(0)),
                    null);
        }
        byte[] bytes = value.array();
        int start = value.arrayOffset() + value.position();
        int end = start + value.remaining();
        Job plain = gridField == null ? PlainJobScanner.scan(bytes, start, end, defaults) : null;
        if (plain != null) {
            return plain;
        }
        if (end - start >= 3
                && bytes[start] == (byte) 0xEF
                && bytes[start + 1] == (byte) 0xBB
                && bytes[start + 2] == (byte) 0xBF) {
            start += 3; // kcat sends a file's byte-order mark along with its first line
        }
        try (JsonParser parser = Json.FACTORY.createParser(bytes, start, end - start)) {
            return decode(parser, place, true);
        } catch (IOException e) {
            return new Rejected(
                    Identity.UNKNOWN,
                    new Problem(ErrorCode.BAD_JSON, "the value is not UTF-8").at(place.ofLine(0)),
                    null);
        }
    }

    public Entry decode(char[] text, Place place) {
        Job plain = gridField == null ? PlainJobScanner.scan(text, defaults) : null;
        return plain != null ? plain : parse(text, place);
    }

    Entry parse(char[] text, Place place) {
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            Entry entry = decode(parser, place, true);
            return entry instanceof Rejected rejected
                    ? new Rejected(rejected.identity(), rejected.problem(), new String(text).getBytes(UTF_8))
                    : entry;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a job too large to hold as text. It stops at the first fault, since the text may never end. */
    public Entry decode(Reader text, Place place) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            return decode(parser, place, false);
        }
    }

    private Entry decode(JsonParser parser, Place place, boolean readOn) throws IOException {
        JobFields fields = new JobFields(defaults, gridField);
        Problem problem;
        int line = 0;
        try {
            problem = readFields(parser, fields, readOn);
            if (problem == null) {
                return fields.toJob();
            }
        } catch (BadJob e) {
            problem = e.problem();
        } catch (StreamConstraintsException e) {
            problem = new Problem(ErrorCode.TOO_LARGE, describeLimit(e));
        } catch (JsonProcessingException e) {
            problem = new Problem(ErrorCode.BAD_JSON, describeSyntax(e));
            line = e.getLocation() == null || isCutShort(e)
                    ? 0
                    : Math.max(0, e.getLocation().getLineNr() - 1);
        }
        return new Rejected(fields.identity(), problem.at(place.ofLine(line)), null);
    }

    /** Goes on past a bad field, so that the result can still echo an id that comes after it. */
    private static @Nullable Problem readFields(JsonParser parser, JobFields fields, boolean readOn)
            throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            String found = parser.currentToken() == null ? "nothing" : Json.describe(parser);
            return new Problem(ErrorCode.BAD_JSON, "a job is a JSON object, and this is " + found);
        }
        Problem problem = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            try {
                parser.nextToken();
                fields.read(name, parser);
            } catch (BadJob e) {
                // A later version's fields are unknown to us, so the version is the true cause.
                if (problem == null || e.problem().code() == ErrorCode.UNSUPPORTED_VERSION) {
                    problem = e.problem();
                }
                if (!readOn) {
                    return problem;
                }
                while (parser.getParsingContext().getNestingDepth() > 1) {
                    parser.nextToken();
                }
            }
        }
        if (parser.nextToken() != null) {
            return new Problem(ErrorCode.BAD_JSON, "more JSON follows the job's closing brace");
        }
        return problem;
    }

    private static String describeLimit(StreamConstraintsException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (message.contains("nesting")) {
            return "the JSON is nested past the limit of 32 deep";
        }
        return message.startsWith("String")
                ? "a string is past the limit of 20,000,000 characters"
                : message.replaceAll(", from `.*`", "");
    }

    private static boolean isCutShort(JsonProcessingException e) {
        return e instanceof JsonEOFException
                || String.valueOf(e.getOriginalMessage()).contains("end-of-input");
    }

    private static String describeSyntax(JsonProcessingException e) {
        if (isCutShort(e)) {
            return "the JSON is cut short";
        }
        String cause = JARGON.matcher(String.valueOf(e.getOriginalMessage())).replaceFirst("");
        String column =
                e.getLocation() == null ? "" : " at column " + e.getLocation().getColumnNr();
        return "bad JSON" + column + ": " + UserText.escape(UserText.truncate(cause, 200));
    }
}

package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one JSON job. Any text gives either a job or a rejected job. */
public final class JobDecoder {
    public static final JobDecoder STRICT = new JobDecoder(ReadOptions.NONE);

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final ReadOptions options;
    /** {@link PlainJobScanner} can be used only if no option changes how fields and cells are read. */
    private final boolean canUseScanner;

    public JobDecoder(ReadOptions options) {
        this.options = options;
        canUseScanner = Stream.of(
                        ReadOptions.GRID_FIELD,
                        ReadOptions.ID_FIELD,
                        ReadOptions.META_FIELDS,
                        ReadOptions.JOBS_AT,
                        ReadOptions.SYMBOLS,
                        ReadOptions.SIZE)
                .allMatch(field -> options.find(field) == null);
    }

    /** Reads a Kafka record's value. A rejected job holds no copy of the value. */
    public ParsedJob decode(@Nullable ByteBuffer value, SourceLocation location) {
        if (value == null) {
            return notAJob("the value is null, not a JSON job", location);
        }
        byte[] bytes = value.array();
        int start = value.arrayOffset() + value.position();
        int end = start + value.remaining();
        Job job = canUseScanner ? PlainJobScanner.scan(bytes, start, end, options) : null;
        if (job != null) {
            return job;
        }
        int markLength = BYTE_ORDER_MARK.length;
        if (end - start >= markLength
                && Arrays.equals(bytes, start, start + markLength, BYTE_ORDER_MARK, 0, markLength)) {
            // kcat sends a file's byte-order mark along with its first line.
            start += markLength;
        }
        return decodeWithParser(ByteBuffer.wrap(bytes, start, end - start), location);
    }

    /** Reads a job from a file. A rejected job keeps the text, for its dead letter. */
    public ParsedJob decode(byte[] text, SourceLocation location) {
        Job job = canUseScanner ? PlainJobScanner.scan(text, 0, text.length, options) : null;
        if (job != null) {
            return job;
        }
        if (!Utf8Bytes.isAscii(text)) {
            return parseAsCharacters(text, location);
        }
        ParsedJob parsed = decodeWithParser(ByteBuffer.wrap(text), location);
        return parsed instanceof RejectedJob rejected
                ? new RejectedJob(rejected.identity(), rejected.error(), text)
                : parsed;
    }

    /** Reads a job that is too large to hold as text. It stops at the first error, because the text may never end. */
    public ParsedJob decode(Reader text, SourceLocation location) throws IOException {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(text)) {
            return decode(parser, new JsonJobBuilder(options, location, null), location, false);
        }
    }

    /** Always uses the JSON parser, and never {@link PlainJobScanner}. */
    public ParsedJob decodeWithParser(ByteBuffer text, SourceLocation location) {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(text.array(), text.position(), text.remaining())) {
            return decode(parser, new JsonJobBuilder(options, location, text), location, true);
        } catch (IOException e) {
            return notAJob("the value is not UTF-8", location);
        }
    }

    /**
     * Text that is not ASCII is parsed as characters. Jackson's byte parser would report a curly quote as bad UTF-8,
     * and would lose an id that follows a bad byte.
     */
    private ParsedJob parseAsCharacters(byte[] raw, SourceLocation location) {
        String text = Utf8Bytes.toText(raw);
        try (JsonParser parser = JsonSupport.FACTORY.createParser(text.toCharArray())) {
            ParsedJob parsed = decode(parser, new JsonJobBuilder(options, location, null), location, true);
            int notUtf8 = Utf8Bytes.firstUndecodable(text);
            if (notUtf8 >= 0) {
                int line = (int) text.substring(0, notUtf8)
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
                return new RejectedJob(parsed.identity(), notUtf8(location.ofLine(line)), raw, text.getBytes(UTF_8));
            }
            return parsed instanceof RejectedJob rejected
                    ? new RejectedJob(rejected.identity(), rejected.error(), raw)
                    : parsed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JobError notUtf8(String location) {
        return new JobError(ErrorCode.BAD_JSON, "the line has " + Utf8Bytes.NOT_UTF_8).at(location);
    }

    private static RejectedJob notAJob(String message, SourceLocation location) {
        return new RejectedJob(
                JobIdentity.UNKNOWN, new JobError(ErrorCode.BAD_JSON, message).at(location.ofLine(0)), null);
    }

    private ParsedJob decode(
            JsonParser parser, JsonJobBuilder builder, SourceLocation location, boolean continueAfterError)
            throws IOException {
        JobError error;
        try {
            InvalidJobException firstError = null;
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                firstError = readFields(parser, builder, continueAfterError);
            } else {
                readBareGrid(parser, builder);
            }
            if ((firstError == null || continueAfterError) && parser.nextToken() != null) {
                throw new InvalidJobException(ErrorCode.BAD_JSON, "more JSON follows the job's closing brace");
            }
            if (firstError != null) {
                throw firstError;
            }
            return builder.toJob();
        } catch (InvalidJobException e) {
            error = e.error(options.syntax()).at(location.ofLine(0));
        } catch (JsonProcessingException e) {
            error = JsonSyntax.errorOf(e).at(location.ofLine(JsonSyntax.lineOf(e)));
        }
        // The error may have come before these settings could apply, so they are not reported as ignored.
        List.of(Kinds.FIELD, ReadOptions.SYMBOLS, ReadOptions.SIZE, ReadOptions.ID_FIELD, ReadOptions.META_FIELDS)
                .forEach(options.notes()::recordApplicable);
        return new RejectedJob(builder.identity(), error, null);
    }

    /** A string counts as a grid only under {@code jobsAt}. Elsewhere it is a fragment of a broken job. */
    private void readBareGrid(JsonParser parser, JsonJobBuilder builder) throws IOException {
        JsonToken token = parser.currentToken();
        boolean mayBeGrid = token == JsonToken.START_ARRAY
                || token == JsonToken.VALUE_STRING && options.find(ReadOptions.JOBS_AT) != null;
        if (!mayBeGrid || options.defaults().kind() == null) {
            throw new InvalidJobException(
                    ErrorCode.BAD_JSON,
                    "a job is a JSON object, and this is " + (token == null ? "nothing" : JsonSupport.describe(parser)),
                    mayBeGrid
                            ? new ParameterHint("if it is a grid", Kinds.FIELD.name(), Kinds.KIND_HINT.values())
                            : null);
        }
        builder.readBareGrid(parser);
    }

    /**
     * Returns the error to report, or null. It can continue past a bad field, so that the result still echoes an id
     * that comes later.
     */
    private static @Nullable InvalidJobException readFields(
            JsonParser parser, JsonJobBuilder builder, boolean continueAfterError) throws IOException {
        InvalidJobException firstError = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            try {
                parser.nextToken();
                builder.read(name, parser);
            } catch (InvalidJobException e) {
                // A version error wins, because a later version's unknown fields cause the other errors.
                if (firstError == null || e.code() == ErrorCode.UNSUPPORTED_VERSION) {
                    firstError = e;
                }
                if (!continueAfterError) {
                    return firstError;
                }
                while (parser.getParsingContext().getNestingDepth() > 1) {
                    parser.nextToken();
                }
            }
        }
        return firstError;
    }

    /** Checks a {@code compactMeta} value and returns it on one line. Throws {@link InvalidJobException} if it is invalid. */
    public static String compactMeta(String json) {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(json)) {
            String compactMeta = parser.nextToken() == null ? null : JsonSupport.copyMeta(parser);
            if (compactMeta != null && parser.nextToken() == null) {
                return compactMeta;
            }
        } catch (IOException e) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "meta is not JSON, in which even a word needs double quotes");
        }
        throw new InvalidJobException(ErrorCode.BAD_FIELD, "meta is one JSON value");
    }

    /**
     * Reads a grid that stands alone, such as a result's presses. Throws {@link InvalidJobException} if it is invalid.
     */
    public static Cells decodeGrid(String json, Kind kind) {
        try (JsonParser parser = JsonSupport.FACTORY.createParser(json)) {
            if (parser.nextToken() == null) {
                throw GridDecoder.badGrid("the grid is missing");
            }
            return new GridDecoder(ReadOptions.NONE, line -> "", null)
                    .readBoard(parser, kind)
                    .resolve(kind);
        } catch (IOException e) {
            throw GridDecoder.badGrid("the grid is not JSON");
        }
    }
}

package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.Bytes;
import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Rejected;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one JSON job. Whatever the text, the outcome is a job or a rejection. */
public final class JobDecoder {
    public static final JobDecoder STRICT = new JobDecoder(ReadOptions.NONE);

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final ReadOptions options;
    /** Whether jobs mean just what they say, which is all that the short cut knows. */
    private final boolean plain;

    public JobDecoder(ReadOptions options) {
        this.options = options;
        plain = Stream.of(
                        ReadOptions.GRID_FIELD,
                        ReadOptions.ID_FIELD,
                        ReadOptions.JOBS_AT,
                        ReadOptions.SYMBOLS,
                        ReadOptions.SIZE)
                .allMatch(field -> options.find(field) == null);
    }

    /** Reads a Kafka record's value. The rejection holds no copy of it. */
    public Entry decode(@Nullable ByteBuffer value, Place place) {
        if (value == null) {
            return notAJob("the value is null, not a JSON job", place);
        }
        byte[] bytes = value.array();
        int start = value.arrayOffset() + value.position();
        int end = start + value.remaining();
        Job job = plain ? PlainJobScanner.scan(bytes, start, end, options) : null;
        if (job != null) {
            return job;
        }
        int mark = BYTE_ORDER_MARK.length;
        if (end - start >= mark && Arrays.equals(bytes, start, start + mark, BYTE_ORDER_MARK, 0, mark)) {
            start += mark; // kcat sends a file's byte-order mark along with its first line
        }
        return parse(ByteBuffer.wrap(bytes, start, end - start), place);
    }

    /** Reads a job of a file. A rejection keeps the text. */
    public Entry decode(byte[] text, Place place) {
        Job job = plain ? PlainJobScanner.scan(text, 0, text.length, options) : null;
        if (job != null) {
            return job;
        }
        if (!Bytes.isAscii(text)) {
            return parseAsCharacters(text, place);
        }
        Entry entry = parse(ByteBuffer.wrap(text), place);
        return entry instanceof Rejected rejected ? new Rejected(rejected.identity(), rejected.problem(), text) : entry;
    }

    /** For a job too large to hold as text. It stops at the first fault, since the text may never end. */
    public Entry decode(Reader text, Place place) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            return decode(parser, new JobFields(options, place, null), place, false);
        }
    }

    /** With no short cut. */
    public Entry parse(ByteBuffer text, Place place) {
        try (JsonParser parser = Json.FACTORY.createParser(text.array(), text.position(), text.remaining())) {
            return decode(parser, new JobFields(options, place, text), place, true);
        } catch (IOException e) {
            return notAJob("the value is not UTF-8", place);
        }
    }

    /** The parser for bytes would report a curly quote as bad UTF-8, and lose the id after a byte that is. */
    private Entry parseAsCharacters(byte[] raw, Place place) {
        String text = Bytes.toText(raw);
        try (JsonParser parser = Json.FACTORY.createParser(text.toCharArray())) {
            Entry entry = decode(parser, new JobFields(options, place, null), place, true);
            int undecodable = Bytes.firstUndecodable(text);
            if (undecodable >= 0) {
                int line = (int) text.substring(0, undecodable)
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
                return new Rejected(entry.identity(), undecodable(place.ofLine(line)), raw, text.getBytes(UTF_8));
            }
            return entry instanceof Rejected rejected
                    ? new Rejected(rejected.identity(), rejected.problem(), raw)
                    : entry;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Problem undecodable(String place) {
        return new Problem(ErrorCode.BAD_JSON, "the line has " + Bytes.NOT_UTF_8).at(place);
    }

    private static Rejected notAJob(String why, Place place) {
        return new Rejected(Identity.UNKNOWN, new Problem(ErrorCode.BAD_JSON, why).at(place.ofLine(0)), null);
    }

    private Entry decode(JsonParser parser, JobFields fields, Place place, boolean readOn) throws IOException {
        Problem problem;
        try {
            BadJob fault = null;
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                fault = readFields(parser, fields, readOn);
            } else {
                readBareGrid(parser, fields);
            }
            if ((fault == null || readOn) && parser.nextToken() != null) {
                throw new BadJob(ErrorCode.BAD_JSON, "more JSON follows the job's closing brace");
            }
            if (fault != null) {
                throw fault;
            }
            return fields.toJob();
        } catch (BadJob e) {
            problem = e.problem(options.wording()).at(place.ofLine(0));
        } catch (JsonProcessingException e) {
            problem = JsonSyntax.problemOf(e).at(place.ofLine(JsonSyntax.lineOf(e)));
        }
        return new Rejected(fields.identity(), problem, null);
    }

    /** A string stands for a grid only in a pack: elsewhere it is a piece of a broken job. */
    private void readBareGrid(JsonParser parser, JobFields fields) throws IOException {
        JsonToken token = parser.currentToken();
        boolean mayBeGrid = token == JsonToken.START_ARRAY
                || token == JsonToken.VALUE_STRING && options.find(ReadOptions.JOBS_AT) != null;
        if (!mayBeGrid || options.defaults().kind() == null) {
            throw new BadJob(
                    ErrorCode.BAD_JSON,
                    "a job is a JSON object, and this is " + (token == null ? "nothing" : Json.describe(parser)),
                    mayBeGrid ? new Remedy("if it is a grid", Kinds.FIELD.name(), Kinds.NAME_ONE.values()) : null);
        }
        fields.readBareGrid(parser);
    }

    /** Goes on past a bad field, so that the result can still echo an id that comes after it. */
    private static @Nullable BadJob readFields(JsonParser parser, JobFields fields, boolean readOn) throws IOException {
        BadJob fault = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            try {
                parser.nextToken();
                fields.read(name, parser);
            } catch (BadJob e) {
                // A later version's fields are unknown to us, so the version is the true cause.
                if (fault == null || e.code() == ErrorCode.UNSUPPORTED_VERSION) {
                    fault = e;
                }
                if (!readOn) {
                    return fault;
                }
                while (parser.getParsingContext().getNestingDepth() > 1) {
                    parser.nextToken();
                }
            }
        }
        return fault;
    }

    /** On one line, as a job would have it. Throws {@link BadJob}. */
    public static String meta(String json) {
        try (JsonParser parser = Json.FACTORY.createParser(json)) {
            String meta = parser.nextToken() == null ? null : Json.copyMeta(parser);
            if (meta != null && parser.nextToken() == null) {
                return meta;
            }
        } catch (IOException e) {
            throw new BadJob(ErrorCode.BAD_FIELD, "meta is not JSON, in which even a word needs double quotes");
        }
        throw new BadJob(ErrorCode.BAD_FIELD, "meta is one JSON value");
    }

    /** A grid on its own, as a result has it. Throws {@link BadJob}. */
    public static Cells grid(String json, Kind kind) {
        try (JsonParser parser = Json.FACTORY.createParser(json)) {
            if (parser.nextToken() == null) {
                throw GridJson.bad("the grid is missing");
            }
            return new GridJson(ReadOptions.NONE, line -> "", null)
                    .readBoard(parser, kind)
                    .settle(kind);
        } catch (IOException e) {
            throw GridJson.bad("the grid is not JSON");
        }
    }
}

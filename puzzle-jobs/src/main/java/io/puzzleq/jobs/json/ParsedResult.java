package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A result, usually without its grids and lists. Fields that this release doesn't know are ignored.
 *
 * @param scalars the plain top-level fields, such as {@code answer}, as text, and nested ones that were asked for as JSON
 */
public record ParsedResult(
        JobIdentity identity, ResultStatus status, @Nullable JobError error, Map<String, String> scalars) {
    private static final byte[] START = JsonSupport.ascii("{'v':" + JsonSupport.VERSION + ",");
    private static final byte[] STATUS_OK = JsonSupport.ascii(",'status':'ok'");

    private static final Pattern NONE_UNPROVEN = Pattern.compile("\"unproven\":0\\b");

    /** Finds a result's status, and reads no further than it must. */
    public static ResultStatus statusOf(byte[] result) throws IOException {
        if (result.length < START.length || !Arrays.equals(result, 0, START.length, START, 0, START.length)) {
            return parse(result).status();
        }
        // No parser is needed before the first nesting or escape, because there these bytes can only be the field.
        for (int at = 1; at < result.length - STATUS_OK.length && result[at] != '{' && result[at] != '\\'; at++) {
            if (result[at] == ','
                    && result[at + 2] == 's'
                    && Arrays.equals(result, at, at + STATUS_OK.length, STATUS_OK, 0, STATUS_OK.length)) {
                return ResultStatus.OK;
            }
        }
        try (JsonParser parser = JsonSupport.FACTORY.createParser(result)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                parser.nextToken();
                if (field.equals("status")) {
                    return ResultStatus.parse(parser.getText());
                }
                parser.skipChildren();
            }
            throw new JsonParseException(parser, "a result has no status");
        }
    }

    public static ParsedResult parse(byte[] result) throws IOException {
        return parse(result, Set.of("random", "summary", "shape")::contains);
    }

    public static ParsedResult parse(byte[] result, Predicate<String> keepNested) throws IOException {
        Part part = null;
        JobId id = null;
        String meta = null;
        Map<String, String> scalars = new HashMap<>();
        Map<String, String> error = new HashMap<>();
        try (JsonParser parser = JsonSupport.FACTORY.createParser(result)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                parser.nextToken();
                switch (field) {
                    case "id" -> id = JsonJobBuilder.id(parser);
                    case "part" -> part = PartJson.read(parser);
                    case "whole" -> scalars.put(field, PartJson.readWhole(parser));
                    case "v" -> checkVersion(parser);
                    case "meta" -> meta = JsonSupport.copyMeta(parser);
                    case "error" -> readError(parser, error);
                    default -> {
                        if (parser.currentToken().isStructStart() && keepNested.test(field)) {
                            put(
                                    scalars,
                                    field,
                                    new String(requireNonNull(JsonSupport.copy(parser, Integer.MAX_VALUE)), UTF_8));
                        } else {
                            keepScalar(parser, scalars);
                        }
                    }
                }
            }
        }
        String kind = scalars.get("kind");
        String code = error.get("code");
        return new ParsedResult(
                new JobIdentity(
                        id,
                        meta,
                        kind == null ? null : Kinds.find(kind),
                        part == null ? null : new Part(part.k(), part.n(), scalars.get("whole"))),
                parseLabel("status", scalars.getOrDefault("status", ""), ResultStatus::parse),
                code == null
                        ? null
                        : new JobError(parseLabel("code", code, ErrorCode::parse), error.getOrDefault("message", "")),
                scalars);
    }

    private static void checkVersion(JsonParser parser) throws IOException {
        if (JsonSupport.number(parser) > JsonSupport.VERSION) {
            throw new IOException("a result has the format v" + JsonSupport.describe(parser)
                    + ", of a later release; upgrade puzzleq to read it");
        }
    }

    private static void readError(JsonParser parser, Map<String, String> into) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            while (parser.nextValue() != JsonToken.END_OBJECT && parser.hasCurrentToken()) {
                keepScalar(parser, into);
            }
        }
        parser.skipChildren();
    }

    private static void keepScalar(JsonParser parser, Map<String, String> into) throws IOException {
        if (parser.currentToken().isScalarValue()) {
            put(into, parser.currentName(), parser.getText());
        }
        parser.skipChildren();
    }

    private static void put(Map<String, String> into, String field, String value) {
        if (into.put(field, value) != null) {
            throw new IllegalArgumentException("it has the field " + UserText.quote(field) + " twice");
        }
    }

    private static <T> T parseLabel(String field, String label, Function<String, T> parser) {
        try {
            return parser.apply(label);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    field + " is " + UserText.quote(label) + ", which this release doesn't know", e);
        }
    }

    /** Parses a number of a result. Unless it is plain digits within the limits, it throws {@link IllegalArgumentException}. */
    public static long integer(String name, String text, long min, long max) {
        try {
            long value = Long.parseLong(text);
            if (value >= min && value <= max && Long.toString(value).equals(text)) {
                return value;
            }
        } catch (NumberFormatException e) {
            // The message below covers this case too.
        }
        throw new IllegalArgumentException(
                text.isEmpty()
                        ? "it has no " + name
                        : name + " must be an integer from " + min + (max == Long.MAX_VALUE ? " up" : " to " + max)
                                + ", not " + UserText.quote(text));
    }

    /** A plain field as text, or empty if it is absent. */
    public String get(String field) {
        return scalars.getOrDefault(field, "");
    }

    /** Whether a search reached a limit. It agrees with {@link io.puzzleq.jobs.model.Answer#isUnproven}. */
    public boolean isUnproven() {
        return get("optimal").equals("false")
                || !get("partBound").isEmpty() && !get("partBound").equals(get("answer"))
                || !get("summary").isEmpty()
                        && !NONE_UNPROVEN.matcher(get("summary")).find();
    }
}

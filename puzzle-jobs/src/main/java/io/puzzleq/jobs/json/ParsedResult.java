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
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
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
    private static final byte[] START = Json.ascii("{'v':" + Json.VERSION + ",");
    private static final byte[] STATUS_OK = Json.ascii(",'status':'ok'");

    private static final Pattern NONE_UNPROVEN = Pattern.compile("\"unproven\":0\\b");

    /** Reads no further than it must. */
    public static ResultStatus statusOf(byte[] result) throws IOException {
        if (result.length < START.length || !Arrays.equals(result, 0, START.length, START, 0, START.length)) {
            return parse(result).status();
        }
        // Before any nesting or escape, these bytes can only be the field itself, and no parser need start.
        for (int at = 1; at < result.length - STATUS_OK.length && result[at] != '{' && result[at] != '\\'; at++) {
            if (result[at] == ','
                    && result[at + 2] == 's'
                    && Arrays.equals(result, at, at + STATUS_OK.length, STATUS_OK, 0, STATUS_OK.length)) {
                return ResultStatus.OK;
            }
        }
        try (JsonParser parser = Json.FACTORY.createParser(result)) {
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
        return parse(result, Set.of("random", "summary")::contains);
    }

    public static ParsedResult parse(byte[] result, Predicate<String> keepNested) throws IOException {
        Part part = null;
        JobId id = null;
        String meta = null;
        Map<String, String> scalars = new HashMap<>();
        Map<String, String> error = new HashMap<>();
        try (JsonParser parser = Json.FACTORY.createParser(result)) {
            parser.nextToken();
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                parser.nextToken();
                switch (field) {
                    case "id" -> id = JobFields.id(parser);
                    case "part" -> part = PartJson.read(parser);
                    case "whole" -> scalars.put(field, PartJson.readWhole(parser));
                    case "v" -> checkVersion(parser);
                    case "meta" -> meta = Json.copyMeta(parser);
                    case "error" -> {
                        while (parser.nextValue() != JsonToken.END_OBJECT && parser.hasCurrentToken()) {
                            keepScalar(parser, error);
                        }
                    }
                    default -> {
                        if (parser.currentToken().isStructStart() && keepNested.test(field)) {
                            scalars.put(field, new String(requireNonNull(Json.copy(parser, Integer.MAX_VALUE)), UTF_8));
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
                ResultStatus.parse(scalars.getOrDefault("status", "")),
                code == null ? null : new JobError(ErrorCode.parse(code), error.getOrDefault("message", "")),
                scalars);
    }

    private static void checkVersion(JsonParser parser) throws IOException {
        if (Json.number(parser) > Json.VERSION) {
            throw new IOException("a result has the format v" + Json.describe(parser)
                    + ", of a later release; upgrade puzzleq to read it");
        }
    }

    private static void keepScalar(JsonParser parser, Map<String, String> into) throws IOException {
        if (parser.currentToken().isScalarValue()) {
            into.put(parser.currentName(), parser.getText());
        }
        parser.skipChildren();
    }

    /** A plain field as text, or empty if it is absent. */
    public String get(String field) {
        return scalars.getOrDefault(field, "");
    }

    /** As {@link io.puzzleq.jobs.model.Answer#isUnproven} said. */
    public boolean isUnproven() {
        return get("optimal").equals("false")
                || !get("partBound").isEmpty() && !get("partBound").equals(get("answer"))
                || !get("summary").isEmpty()
                        && !NONE_UNPROVEN.matcher(get("summary")).find();
    }
}

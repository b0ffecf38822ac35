package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.sample.Sample;
import io.puzzleq.jobs.sample.SampleSpec;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the fields of one JSON job as they are parsed, and builds the job. */
public final class JsonJobBuilder {
    public static final List<String> NAMES = Stream.of(
                    List.of("kind", "grid", "id", "meta"),
                    Kinds.fieldNames(),
                    List.of("random", "part", "whole"),
                    List.of("v"))
            .flatMap(Collection::stream)
            .toList();
    private static final Set<String> KNOWN = new HashSet<>(NAMES);

    /**
     * With {@code gridField}, only these names are job fields, and all others move into meta. Never add a name: that
     * would take the field out of the meta of users' existing records.
     */
    private static final Set<String> KNOWN_WITH_GRID_FIELD = Set.of(
            "kind",
            "grid",
            "id",
            "meta",
            "v",
            "wrap",
            "connectivity",
            "open",
            "detail",
            "labels",
            "goal",
            "timeLimitMs",
            "packed");

    private final ReadOptions options;
    private final SourceLocation location;
    private final GridDecoder grids;
    private final @Nullable String gridField;
    private final @Nullable String idField;
    private final List<String> seen = new ArrayList<>();
    /** The fields that belong to a kind. Each is parsed once the job's kind is known. */
    private final Map<String, BiFunction<Kind, Field<?>, Object>> kindFields = new LinkedHashMap<>();

    private @Nullable StringJoiner unknownMembers;
    private @Nullable JobId id;
    private @Nullable String meta;
    private @Nullable Kind kind;
    private @Nullable SampleSpec random;
    private @Nullable Part part;
    private @Nullable String whole;
    private boolean kindGiven;
    private @Nullable String firstUnknownArray;
    private GridDecoder.@Nullable UnresolvedGrid grid;

    JsonJobBuilder(ReadOptions options, SourceLocation location, @Nullable ByteBuffer text) {
        this.options = options;
        this.location = location;
        grids = new GridDecoder(options, location, text);
        gridField = options.find(ReadOptions.GRID_FIELD);
        idField = options.find(ReadOptions.ID_FIELD);
        id = location.id(false);
    }

    /** Returns the job field that a member of the input stands for, or null if there is none. */
    public static @Nullable String jobFieldFor(String name, @Nullable String gridField, @Nullable String idField) {
        if (name.equals(gridField) || name.equals(idField)) {
            return name.equals(gridField) ? "grid" : "id";
        }
        boolean displaced = gridField != null && name.equals("grid") || idField != null && name.equals("id");
        return (gridField == null ? KNOWN : KNOWN_WITH_GRID_FIELD).contains(name) && !displaced ? name : null;
    }

    /**
     * Reads the value at the parser. After an {@link InvalidJobException} the parser may be anywhere inside that value.
     */
    void read(String name, JsonParser parser) throws IOException {
        String field = jobFieldFor(name, gridField, idField);
        if (field == null) {
            readUnknown(name, parser);
            return;
        }
        if (seen.contains(field)) {
            throw badField("the field " + UserText.quote(name) + " is given twice", null);
        }
        seen.add(field);
        if (name.equals(idField)) {
            options.notes().recordApplicable(ReadOptions.ID_FIELD);
        }
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            return;
        }
        switch (field) {
            case "kind" -> {
                kindGiven = true;
                kind = Kinds.FIELD.parse(JsonSupport.rawValue(parser));
            }
            case "grid" -> grid = grids.readBoard(parser, kind);
            case "id" -> id = id(parser);
            case "meta" -> meta = JsonSupport.copyMeta(parser);
            case "random" -> random = SampleSpecDecoder.read(parser);
            case "part" -> part = PartJson.read(parser);
            case "whole" -> whole = PartJson.readWhole(parser);
            case "v" -> JsonSupport.checkVersion(parser);
            default -> readKindField(field, parser);
        }
    }

    /** Reads a job that consists of only a grid. */
    void readBareGrid(JsonParser parser) throws IOException {
        id = location.id(true);
        grid = grids.readBoard(parser, options.defaults().kind());
    }

    private void readKindField(String name, JsonParser parser) throws IOException {
        List<Field<?>> sameNamedFields = Kinds.fieldsNamed(name);
        Field<?> first = sameNamedFields.get(0);
        boolean mayBeNamed = !first.type().choices().isEmpty()
                && parser.currentToken().isScalarValue()
                && parser.getText().matches("(?s)[A-Za-z].*");
        if (!first.isGrid() || mayBeNamed) {
            RawFieldValue raw = JsonSupport.rawValueOrWords(parser);
            Field<?> ofKind = kind == null ? null : kind.field(name);
            Field.checkAnyAccepts(ofKind == null ? sameNamedFields : List.of(ofKind), raw);
            kindFields.put(name, (jobKind, field) -> field.parse(raw));
            return;
        }
        try {
            GridDecoder.UnresolvedGrid cells = (first.isBoardShaped()
                            ? grids
                            : new GridDecoder(ReadOptions.NONE, location, null))
                    .read(parser, first.isBoardShaped());
            kindFields.put(name, (jobKind, field) -> cells.resolve(jobKind));
        } catch (InvalidJobException e) {
            throw e.in(name);
        }
    }

    private void readUnknown(String name, JsonParser parser) throws IOException {
        if (gridField == null && !KNOWN.contains(name)) {
            throw badField(
                    "unknown field " + UserText.quote(name) + "; the fields are " + String.join(", ", NAMES),
                    hintForUnknownField(name, parser));
        }
        if (firstUnknownArray == null && parser.currentToken() == JsonToken.START_ARRAY) {
            firstUnknownArray = name;
        }
        if (unknownMembers == null) {
            unknownMembers = new StringJoiner(",");
        }
        String member = JsonSupport.quoted(JsonSupport.checkName(name)) + ":" + JsonSupport.copyMeta(parser);
        JsonSupport.checkMetaSize(unknownMembers.length() + member.length());
        unknownMembers.add(member);
    }

    /** An unknown array most likely holds the grid, or a list of jobs. */
    private static @Nullable ParameterHint hintForUnknownField(String name, JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY || !name.matches("\\w{1,40}")) {
            return null;
        }
        return parser.nextToken() == JsonToken.START_OBJECT
                ? jobsAtHint(name)
                : new ParameterHint("if it holds the grid", ReadOptions.GRID_FIELD.name(), List.of(name));
    }

    private static ParameterHint jobsAtHint(String name) {
        return new ParameterHint("if " + name + " holds the jobs", ReadOptions.JOBS_AT.name(), List.of("/" + name));
    }

    JobIdentity identity() {
        String all = mergeMeta(meta, unknownMembers == null ? "" : unknownMembers.toString());
        boolean fits = unknownMembers == null || all == null || all.getBytes(UTF_8).length <= JobLimits.MAX_META_BYTES;
        return new JobIdentity(
                id,
                fits ? all : null,
                kindGiven ? kind : options.defaults().kind(),
                part == null ? null : new Part(part.k(), part.n(), whole));
    }

    Job toJob() {
        JobIdentity identity = identity();
        if (unknownMembers != null) {
            JsonSupport.checkMetaSize(
                    String.valueOf(mergeMeta(meta, unknownMembers.toString())).getBytes(UTF_8).length);
        }
        Kind jobKind = identity.kind();
        if (jobKind == null) {
            throw badField("the job has no kind, which is " + Kinds.FIELD.type().expected(), Kinds.KIND_HINT);
        }
        Puzzle puzzle;
        try {
            puzzle = puzzle(jobKind);
        } catch (InvalidJobException e) {
            // Any flag may have caused the error, so none is reported as ignored.
            options.notes().recordKind(jobKind);
            throw e;
        }
        options.recordJob(jobKind, puzzle.values(), random != null);
        Job job = new Job(new JobIdentity(identity.id(), identity.meta(), jobKind), puzzle);
        if (part == null && whole != null) {
            throw badField("whole goes only with part", null);
        }
        // A part with no whole gets its job's hash, so that parts of different jobs are never merged.
        return part == null
                ? job
                : job.part(new Part(part.k(), part.n(), whole == null ? new JobEncoder().hash(job) : whole));
    }

    private Puzzle puzzle(Kind jobKind) {
        if (random != null && grid != null) {
            throw badField("a job has grid or random, not both", null);
        }
        if (random != null) {
            return Sample.of(jobKind, random, values(jobKind));
        }
        if (grid == null) {
            throw badField(
                    "the job has no field " + UserText.quote(Objects.requireNonNullElse(gridField, "grid")),
                    firstUnknownArray != null && firstUnknownArray.matches("\\w{1,40}")
                            ? jobsAtHint(firstUnknownArray)
                            : null);
        }
        return jobKind.puzzle(grid.resolve(jobKind), values(jobKind));
    }

    /** A field of another kind is an error in a job, although a flag for another kind is skipped. */
    private FieldValues values(Kind jobKind) {
        FieldValues values = options.defaults().valuesFor(jobKind);
        for (Map.Entry<String, BiFunction<Kind, Field<?>, Object>> raw : kindFields.entrySet()) {
            Field<?> field = jobKind.field(raw.getKey());
            if (field == null) {
                throw badField("a " + jobKind + " job has no field '" + raw.getKey() + "'", null);
            }
            try {
                values = values.with(field, raw.getValue().apply(jobKind, field));
            } catch (InvalidJobException e) {
                throw field.isGrid() ? e.in(field.name()) : e;
            }
        }
        return values;
    }

    static JobId id(JsonParser parser) throws IOException {
        boolean integer = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        if (!integer && parser.currentToken() != JsonToken.VALUE_STRING) {
            throw badField("id is a string or an integer, not " + JsonSupport.describe(parser), null);
        }
        String text = parser.getText();
        if (text.codePointCount(0, text.length()) > JobLimits.MAX_ID_CHARACTERS) {
            throw badField("id is past the limit of 256 characters", null);
        }
        return new JobId(text, integer ? JobId.Form.INTEGER : JobId.Form.STRING);
    }

    private static InvalidJobException badField(String message, @Nullable ParameterHint hint) {
        return new InvalidJobException(ErrorCode.BAD_FIELD, message, hint);
    }

    /** Adds members, in the form {@code "a":1,"b":2}, to a job's meta. */
    public static @Nullable String mergeMeta(@Nullable String meta, String members) {
        if (members.isEmpty()) {
            return meta;
        }
        if (meta == null || meta.equals("{}")) {
            return "{" + members + "}";
        }
        return (meta.startsWith("{") ? meta.substring(0, meta.length() - 1) : "{\"meta\":" + meta) + "," + members
                + "}";
    }
}

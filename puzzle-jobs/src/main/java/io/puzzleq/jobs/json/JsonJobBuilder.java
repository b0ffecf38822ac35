package io.puzzleq.jobs.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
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
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects the fields of one JSON job as they are parsed, and builds the job. */
public final class JsonJobBuilder {
    /** The largest grid takes less than this, as rows. */
    private static final int MAX_COPIED_BYTES = 128 << 20;

    private final ReadOptions options;
    private final SourceLocation location;
    private final GridDecoder grids;
    private final RecordColumns columns;
    private final Set<String> seen = new HashSet<>();
    /** The fields that belong to a kind. Each is parsed once the job's kind is known. */
    private final Map<String, BiFunction<Kind, Field<?>, Object>> kindFields = new LinkedHashMap<>();

    /** The members that go into meta. Those that are job fields too are left out if they don't fit. */
    private final List<RawJson> forMeta = new ArrayList<>();

    private int unknownBytes;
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
        columns = RecordColumns.of(options);
        id = location.id(false);
    }

    /**
     * Reads the value at the parser. After an {@link InvalidJobException} the parser may be anywhere inside that value.
     */
    void read(String name, JsonParser parser) throws IOException {
        if (!seen.add(name)) {
            throw badField("the field " + UserText.quote(name) + " is given twice", null);
        }
        String field = columns.jobFieldFor(name);
        if (field == null) {
            readUnknown(name, parser);
            return;
        }
        if (name.equals(columns.idField())) {
            options.notes().recordApplicable(ReadOptions.ID_FIELD);
        }
        try {
            if (columns.goesIntoMeta(name)) {
                readAndEcho(field, parser);
            } else {
                readJobField(field, parser);
            }
        } catch (InvalidJobException e) {
            throw columns.gridField() != null && name.equals(field) && !field.equals("grid") ? inColumn(name, e) : e;
        }
    }

    private void readAndEcho(String field, JsonParser parser) throws IOException {
        byte[] value = copy(parser);
        forMeta.add(new RawJson(field, new String(value, UTF_8)));
        try (JsonParser again = JsonSupport.FACTORY.createParser(value)) {
            again.nextToken();
            readJobField(field, again);
        }
    }

    private static byte[] copy(JsonParser parser) throws IOException {
        byte[] value = JsonSupport.copy(parser, MAX_COPIED_BYTES);
        if (value == null) {
            throw new InvalidJobException(ErrorCode.TOO_LARGE, "a field is past the limit of 128 MiB");
        }
        return value;
    }

    private static InvalidJobException inColumn(String name, InvalidJobException cause) {
        return new InvalidJobException(
                cause.code(),
                "the column " + name + " is read as the job's field, and " + cause.getMessage(),
                new ParameterHint("if it means something else", ReadOptions.META_FIELDS.name(), List.of(name)));
    }

    private void readJobField(String field, JsonParser parser) throws IOException {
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
        if (first.type() == FieldType.GRID_OR_UNREADABLE) {
            readGridThatMayBeUnreadable(name, copy(parser));
            return;
        }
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
            // An echoed field is parsed from a copy, so the parser's offsets are not those of the job's text.
            GridDecoder decoder = first.isBoardShaped() && !columns.goesIntoMeta(name)
                    ? grids
                    : new GridDecoder(first.isBoardShaped() ? options : ReadOptions.NONE, location, null);
            GridDecoder.UnresolvedGrid cells = decoder.read(parser, first.isBoardShaped());
            kindFields.put(name, (jobKind, field) -> cells.resolve(jobKind));
        } catch (InvalidJobException e) {
            throw e.in(name);
        }
    }

    private void readGridThatMayBeUnreadable(String name, byte[] value) {
        kindFields.put(name, (jobKind, field) -> {
            try (JsonParser parser = JsonSupport.FACTORY.createParser(value)) {
                parser.nextToken();
                return new GridDecoder(options, location, null)
                        .read(parser, true)
                        .resolve(jobKind);
            } catch (InvalidJobException e) {
                return UnreadableGridJson.of(value, e);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void readUnknown(String name, JsonParser parser) throws IOException {
        if (!columns.goesIntoMeta(name)) {
            throw badField(
                    "unknown field " + UserText.quote(name) + "; the fields are "
                            + String.join(", ", RecordColumns.JOB_FIELDS),
                    hintForUnknownField(name, parser));
        }
        if (columns.metaFields().contains(name)) {
            options.notes().recordApplicable(ReadOptions.META_FIELDS);
        }
        if (firstUnknownArray == null && parser.currentToken() == JsonToken.START_ARRAY) {
            firstUnknownArray = name;
        }
        RawJson member = new RawJson(JsonSupport.checkName(name), JsonSupport.copyMeta(parser));
        JsonSupport.checkMetaSize(unknownBytes + member.asMember().length());
        unknownBytes += member.asMember().length() + 1;
        forMeta.add(member);
    }

    /** The longest echoes of job fields are left out until the rest fits. */
    private @Nullable String wholeMeta() {
        List<RawJson> members = new ArrayList<>(forMeta);
        String all = RecordColumns.mergeMeta(meta, members);
        while (!fits(all) && members.stream().anyMatch(this::isEcho)) {
            members.remove(Collections.max(
                    members,
                    Comparator.comparingInt(
                            member -> isEcho(member) ? member.text().length() : -1)));
            all = RecordColumns.mergeMeta(meta, members);
        }
        return all;
    }

    private boolean isEcho(RawJson member) {
        return columns.jobFieldFor(member.name()) != null;
    }

    private boolean fits(@Nullable String all) {
        return forMeta.isEmpty() || all == null || all.getBytes(UTF_8).length <= JobLimits.MAX_META_BYTES;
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
        String all = wholeMeta();
        return new JobIdentity(
                id,
                fits(all) ? all : null,
                kindGiven ? kind : options.defaults().kind(),
                part == null ? null : new Part(part.k(), part.n(), whole));
    }

    Job toJob() {
        JobIdentity identity = identity();
        if (identity.meta() == null && !fits(wholeMeta())) {
            JsonSupport.checkMetaSize(Integer.MAX_VALUE);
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
            throw blamingAColumn(e);
        }
        options.recordJob(jobKind, puzzle.values(), random != null);
        Job job = new Job(new JobIdentity(identity.id(), identity.meta(), jobKind), puzzle);
        if (part == null && whole != null) {
            throw blamingAColumn(badField("whole goes only with part", null));
        }
        // A part with no whole gets its job's hash, so that parts of different jobs are never merged.
        return part == null
                ? job
                : job.part(new Part(part.k(), part.n(), whole == null ? new JobEncoder().hash(job) : whole));
    }

    /** An error that concerns a field names it. */
    private InvalidJobException blamingAColumn(InvalidJobException error) {
        return forMeta.stream()
                .filter(this::isEcho)
                .map(RawJson::name)
                .filter(name -> Pattern.compile("^" + name + "\\b|'" + name + "'|\\bor " + name + ",")
                        .matcher(error.getMessage())
                        .find())
                .findFirst()
                .map(name -> inColumn(name, error))
                .orElse(error);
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
                    "the job has no field " + UserText.quote(Objects.requireNonNullElse(columns.gridField(), "grid")),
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
}

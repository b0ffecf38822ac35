package io.puzzleq.jobs.options;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.Diagnostic;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.field.RawFieldValue;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.GridBuilder;
import io.puzzleq.solver.Grid;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings for reading one input, from flags or query parameters, and the destination of its notes. */
public final class ReadOptions {
    public static final Field<InputFormat> FORMAT = new Field<>(
            "format",
            FieldType.choice("FORMAT", List.of(InputFormat.values())),
            InputFormat.AUTO,
            "auto, json, text, uva, npy, image or raw. With auto, the content decides.");
    public static final Field<CellSymbols> SYMBOLS = new Field<>(
            "symbols",
            FieldType.text(CellSymbols.class, "AB", "two different characters, for 0 and then 1", CellSymbols::parse),
            null,
            "The symbols for 0 and for 1, such as '.#'. One may be a space.");
    public static final Field<Size> SIZE = new Field<>(
            "size",
            FieldType.text(Size.class, "RxC", "rows and columns, as in 5x5, or a volume's 5x5x5", Size::parseOfScan),
            null,
            "The rows and columns of raw bytes, or of boards that are written flat. For volumes, LxRxC.");
    public static final Field<Boolean> ONE_BOARD = Field.flag("oneBoard", "In text, a blank line doesn't end a board.");
    public static final Field<String> GRID_FIELD = name(
            "gridField",
            "Read other people's JSON records: the grid is in this field, job fields apply, and all are echoed in meta.");
    public static final Field<String> META_FIELDS = new Field<>(
            "metaFields",
            FieldType.text(String.class, "NAME,...", "names", text -> text),
            null,
            "JSON fields that only go into meta, although a job field has their name.");
    public static final Field<String> ID_FIELD = name("idField", "The JSON field that holds a job's id.");
    public static final Field<String> JOBS_AT = new Field<>(
            "jobsAt",
            FieldType.text(
                    String.class,
                    "POINTER",
                    "a JSON Pointer",
                    text -> text.isEmpty() || text.startsWith("/") ? text : "/" + text),
            null,
            "Where the jobs are inside a JSON file, as a JSON Pointer such as /levels.");
    public static final Field<Double> THRESHOLD =
            new Field<>("threshold", FieldType.number("T"), null, "In an image or an array, a value above this is 1.");
    public static final Field<ValueRange> PHASE = new Field<>(
            "phase",
            FieldType.text(ValueRange.class, "V|A:B", "a number, or a range such as 85:170", ValueRange::parse),
            null,
            "In an image or an array, the value of the open cells, or their range with both ends.");
    public static final Field<ValueType> DTYPE = new Field<>(
            "dtype",
            FieldType.text(
                    ValueType.class,
                    "TYPE",
                    "a type of NumPy's, such as uint8, int16, float32 or >u2",
                    ValueType::parse),
            null,
            "The type of raw values, by NumPy's name. Default: uint8.");

    /** Which of an image's two readings to use. */
    public enum Pixels {
        STORED,
        SHOWN
    }

    public static final Field<Pixels> PIXELS = new Field<>(
            "pixels",
            FieldType.choice("stored|shown", List.of(Pixels.values())),
            null,
            "Read an image's stored values, or their brightness as shown. Default: stored for TIFF, else shown.");

    /** This is not among {@link #PARAMETERS}, because each front end has its own way to give several files. */
    public static final Field<Boolean> STACK =
            Field.flag("stack", "The body is a multipart form, whose files are the slices of one volume.");

    public static final ParameterHint SYMBOLS_HINT = SYMBOLS.hint("to name others");

    private static final List<Field<?>> FIELDS = List.of(
            FORMAT,
            SYMBOLS,
            SIZE,
            ONE_BOARD,
            GRID_FIELD,
            ID_FIELD,
            META_FIELDS,
            JOBS_AT,
            THRESHOLD,
            PHASE,
            DTYPE,
            PIXELS);

    public static final List<Parameter> PARAMETERS = Stream.concat(
                    FIELDS.stream().map(Parameter::of), JobDefaults.PARAMETERS.stream())
            .toList();

    /** No parameters, as for a job from Kafka. */
    public static final ReadOptions NONE = of(Map.of(), ParameterSyntax.NONE, note -> {});

    private final Map<String, String> given;
    private final FieldValues values;
    private final JobDefaults defaults;
    private final CellSymbols symbols;
    private final ParameterSyntax syntax;
    private final InputWarnings notes;

    private ReadOptions(
            Map<String, String> given,
            BiFunction<Kind, FieldValues, FieldValues> adjust,
            ParameterSyntax syntax,
            InputWarnings notes) {
        FieldValues parsed = FieldValues.DEFAULTS;
        for (Field<?> field : FIELDS) {
            String text = given.get(field.name());
            parsed = text == null ? parsed : parsed.parse(field, RawFieldValue.untyped(text));
        }
        this.given = given;
        this.syntax = syntax;
        this.notes = notes;
        values = parsed;
        if (values.find(PHASE) != null && values.find(THRESHOLD) != null) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD,
                    syntax.format(PHASE.name(), null) + " and " + syntax.format(THRESHOLD.name(), null)
                            + " both say which cells are 1; give one of them");
        }
        defaults = new JobDefaults(given, adjust);
        symbols = requireNonNullElse(values.find(SYMBOLS), CellSymbols.KIND_DEFAULTS)
                .withStates(defaults.maxStates());
    }

    /**
     * Throws {@link InvalidJobException} for a value that its parameter doesn't accept.
     *
     * @param given the text of each parameter that was given. Those that are not among {@link #PARAMETERS} are ignored
     * @param syntax writes the hints in rejected jobs' messages
     * @param onNote may be called from any thread
     */
    public static ReadOptions of(Map<String, String> given, ParameterSyntax syntax, Consumer<Diagnostic> onNote) {
        Map<String, String> known = new TreeMap<>(given);
        known.keySet().retainAll(PARAMETERS.stream().map(Parameter::name).toList());
        return new ReadOptions(known, (kind, values) -> values, syntax, new InputWarnings(onNote));
    }

    /** Returns options for jobs that are only drawn. No limit on results applies, because none are written. */
    public ReadOptions forDrawing() {
        return new ReadOptions(given, Kind::forDrawing, syntax, notes);
    }

    /** Returns options for jobs whose labels go to files. */
    public ReadOptions forLabelFiles() {
        return new ReadOptions(given, Kind::forLabelFiles, syntax, notes);
    }

    private static Field<String> name(String name, String help) {
        return new Field<>(name, FieldType.text(String.class, "NAME", "a name", text -> text), null, help);
    }

    public Map<String, String> given() {
        return Collections.unmodifiableMap(given);
    }

    public <T> T get(Field<T> field) {
        return values.get(field);
    }

    public <T> @Nullable T find(Field<T> field) {
        return values.find(field);
    }

    public CellSymbols symbols() {
        return symbols;
    }

    public JobDefaults defaults() {
        return defaults;
    }

    public ParameterSyntax syntax() {
        return syntax;
    }

    public InputWarnings notes() {
        return notes;
    }

    /**
     * Makes a job whose fields all come from the flags. Throws {@link InvalidJobException} if they don't fit the grid.
     */
    public Job job(@Nullable JobId id, Kind kind, Grid grid) {
        return job(id, kind, Cells.of(grid));
    }

    public Job job(@Nullable JobId id, Kind kind, Cells grid) {
        FieldValues jobValues = defaults.valuesFor(kind);
        recordJob(kind, jobValues, false);
        return new Job(new JobIdentity(id, null, kind), kind.puzzle(grid, jobValues));
    }

    /** Records which flags had an effect on a job with these values, for {@link #noteIgnoredParameters}. */
    public void recordJob(Kind kind, FieldValues jobValues, boolean isSample) {
        if (notes.allFlagsHadEffect(kind)) {
            return;
        }
        Set<Field<?>> ineffective = new HashSet<>();
        defaults.givenFor(kind).forEach((field, flagValue) -> {
            Object jobValue = jobValues.find(field);
            if (jobValue != null && !jobValue.equals(flagValue) || !kind.uses(field, jobValues, isSample)) {
                ineffective.add(field);
            }
        });
        notes.recordIneffective(kind, ineffective);
    }

    /**
     * Builds the cells, and notes holes that may be meant as cells. Throws {@link InvalidJobException} for a bad grid.
     */
    public Cells buildCells(GridBuilder builder, Kind kind, Supplier<String> location) {
        Cells cells = builder.build(kind, SYMBOLS_HINT);
        if (builder.mayMeanHolesAsCells()) {
            notes.add(
                    InputWarnings.Ambiguity.HOLES,
                    location.get() + ": each _ is read as a hole",
                    SYMBOLS.hint("if it is a cell"));
        }
        return cells;
    }

    /**
     * Reshapes a flat grid to the {@code size} parameter. Without that parameter, it notes a single row that may be a
     * flat square. Call it only for a grid whose input doesn't state its shape.
     */
    public Cells reshapeIfFlat(Cells grid, Kind kind, Supplier<String> location) {
        Size size = values.find(SIZE);
        if (size != null && (kind.hasLayers() || !size.hasLayers())) {
            if (size.appliesTo(grid) || size.equals(grid.size())) {
                notes.recordApplicable(SIZE);
            }
            return size.reshape(grid);
        }
        if (size != null || kind.hasLayers()) {
            return grid;
        }
        int side = grid.rows() == 1 ? (int) Math.sqrt(grid.cols()) : 0;
        if (side > 1 && side * side == grid.cols()) {
            notes.add(
                    InputWarnings.Ambiguity.FLAT_BOARD,
                    location.get() + ": the board is read as one row of " + grid.cols() + " cells",
                    new ParameterHint("if it is a square", SIZE.name(), List.of(side + "x" + side)));
        }
        return grid;
    }

    /** Notes that a single grid is read as a whole volume. */
    public void noteOneLayer(String location) {
        notes.add(
                InputWarnings.Ambiguity.ONE_LAYER,
                location + ": this is read as a volume of one layer",
                new ParameterHint("to make one volume of several images or arrays", STACK.name(), List.of()));
    }

    /** Notes that an array or a TIFF is read as several boards, although it may be meant as one volume. */
    public void noteStack(String location, long boards) {
        ParameterHint hint = Kinds.layeredKindHint("if they are the layers of one job");
        if (boards > 1 && hint != null) {
            notes.add(
                    InputWarnings.Ambiguity.STACK,
                    location + ": this is read as a stack of " + boards + " boards",
                    hint);
        }
    }

    /** Notes each parameter that had no effect on any job. Call it after every job has been parsed. */
    public void noteIgnoredParameters() {
        Set<Kind> kinds = notes.ineffectiveByKind().keySet();
        if (!kinds.isEmpty()) {
            defaults.givenNames().forEach(this::noteIfIgnoredByJobs);
            Kind named = defaults.kind();
            if (named != null && !kinds.contains(named) && !notes.isApplicable(Kinds.FIELD)) {
                notes.overridden(syntax.format(Kinds.FIELD.name(), null));
            }
        }
        for (Field<?> field : FIELDS) {
            if (field != FORMAT && values.nonDefault().containsKey(field) && !notes.isApplicable(field)) {
                notes.ignored(syntax.format(field.name(), null));
            }
        }
    }

    private void noteIfIgnoredByJobs(String name) {
        boolean fitsSomeJob = false;
        for (Map.Entry<Kind, Set<Field<?>>> ineffective :
                notes.ineffectiveByKind().entrySet()) {
            Field<?> field = ineffective.getKey().field(name);
            if (field != null && defaults.givenFor(ineffective.getKey()).containsKey(field)) {
                if (!ineffective.getValue().contains(field)) {
                    return;
                }
                fitsSomeJob = true;
            }
        }
        if (fitsSomeJob) {
            notes.overridden(syntax.format(name, null));
        } else {
            notes.ignored(syntax.format(name, null));
        }
    }
}

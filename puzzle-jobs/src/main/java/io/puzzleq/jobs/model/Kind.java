package io.puzzleq.jobs.model;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.solver.Grid;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A kind of puzzle. All code for a kind is in one package, and a line in {@code kinds.txt} registers it: see
 * CONTRIBUTING.md. A subclass has a public constructor with no arguments, and no state.
 */
public abstract class Kind {
    /** How certain it is that a board in a text file is of this kind. Text has no field that names the kind. */
    public enum Match {
        NONE,
        /** Applies unless some board in the file is a {@link #SURE} match for another kind. */
        LIKELY,
        SURE
    }

    /**
     * The features of a board in a text file that hint at its kind.
     *
     * @param symbols up to two, in the order in which they first occur
     * @param headerHasBothSides whether a line such as {@code 3 4} is above the board
     */
    public record TextFeatures(String symbols, boolean headerHasBothSides, boolean inUvaFormat) {}

    private final String name;
    private final List<String> pairs;
    private final List<Field<?>> fields;
    private final List<ResultField> resultFields;

    /**
     * @param pairs the symbols that a grid may be written in. Each pair has its 0 first, and is in upper-case ASCII
     * @param fields in the order in which ingest writes them. A batch's hash covers that order and depends on each
     *     default, so a new field goes last
     * @param resultFields all that the kind's answers write, besides {@link ResultField#ANSWER}
     */
    protected Kind(String name, List<String> pairs, List<Field<?>> fields, List<ResultField> resultFields) {
        this.name = name;
        this.pairs = pairs;
        this.fields = fields;
        this.resultFields = resultFields;
    }

    /** Throws {@link InvalidJobException} if the grid and the values don't go together. */
    public abstract Puzzle puzzle(Grid grid, FieldValues values);

    /** Only a kind that overrides {@link #hasHolesAndStates} or {@link #hasLayers} needs to override this. */
    public Puzzle puzzle(Cells grid, FieldValues values) {
        return puzzle(requireNonNull(grid.bits()), values);
    }

    /** Whether its grids may have holes, and digits above 1. */
    public boolean hasHolesAndStates() {
        return false;
    }

    /** Whether its grids are volumes. */
    public boolean hasLayers() {
        return false;
    }

    /** How many values a cell can have. */
    public int states(FieldValues values) {
        return 2;
    }

    /** Whether a file with this start is a list of game ids, which {@link #ofGameId} parses. */
    public boolean containsGameId(String start) {
        return false;
    }

    /** Throws {@link InvalidJobException} unless the line is a valid game id. */
    public Puzzle ofGameId(String line, FieldValues values) {
        throw new UnsupportedOperationException();
    }

    /**
     * Returns the generator that {@code generate} uses for levels. Throws {@link InvalidJobException} if the kind has
     * no levels.
     */
    public LevelGenerator levels(Size size, FieldValues values, long seed) {
        throw new InvalidJobException(ErrorCode.BAD_FIELD, "a " + name + " job has no presses, and no distinct levels");
    }

    /**
     * Returns the words that the table prints after an {@code ok} result's answer.
     *
     * @param result gives the text of each scalar field, or "" if it is absent
     */
    public abstract String describeResult(Function<ResultField, String> result);

    public Match match(TextFeatures board) {
        return Match.NONE;
    }

    /** Whether the field has any effect on a job with these values. A flag that has none on any job gets a note. */
    public boolean uses(Field<?> field, FieldValues values, boolean isSample) {
        return true;
    }

    /** Adjusts the values so that the result is small enough to write, for a grid of any size. */
    public FieldValues forAnySize(FieldValues values) {
        return values;
    }

    /**
     * Adjusts the values for a job that is only drawn, so that no limit on results applies whatever fields the job
     * itself sets.
     */
    public FieldValues forDrawing(FieldValues values) {
        return forAnySize(values);
    }

    /** Adjusts the values so that answers have {@link Answer#labels}, if the kind has any. */
    public FieldValues forLabelFiles(FieldValues values) {
        return values;
    }

    /** Removes the values that set only the effort or the result's format. Parts of one job may differ in those. */
    public FieldValues withoutEffortAndForm(FieldValues values) {
        return values;
    }

    /** Returns the fields that only random jobs have, as flags of {@code generate} or members of {@code random}. */
    public List<Field<?>> generatorFields() {
        return List.of();
    }

    /** Turns random cells into a random job's grid. The values include those of {@link #generatorFields}. */
    public Cells randomGrid(Cells randomCells, FieldValues values) {
        return randomCells;
    }

    /** Throws {@link InvalidJobException} if the values don't go with random boards of this size. */
    public void checkSample(Size size, FieldValues values) {
        puzzle(size.blank(), forAnySize(values));
    }

    /** Returns a consumer that solves each board of a sample, and adds it to the summary. */
    public Consumer<Cells> sampler(Size size, FieldValues values, SolveResources resources, SampleSummary summary) {
        return board -> summary.addAnswer(
                puzzle(board, forAnySize(values)).solve(resources).number());
    }

    /**
     * Estimates the time to solve one board of a sample. It must be a formula and never a measurement, because it
     * decides the size of a sweep's parts.
     */
    public double nanosPerSampleBoard(Size size, FieldValues values) {
        return puzzle(size.blank(), forAnySize(values)).cost().time().toNanos();
    }

    /** Returns a merger for the parts of one search, or null if the kind has no searches. */
    public @Nullable PartMerger searchMerger() {
        return null;
    }

    /** Whether its answers come from a search, and so may be -1, or unproven. */
    public final boolean searches() {
        return searchMerger() != null;
    }

    /** Parses a size with this kind's number of axes, or returns null. For a volume, one number is a cube's side. */
    public final @Nullable Size parseSize(String text) {
        Size size = Size.parse(hasLayers() && text.matches("\\d+") ? String.join("x", text, text, text) : text);
        return size != null && size.hasLayers() == hasLayers() ? size : null;
    }

    /** Completes the sentence "size is ...". */
    public final String sizeFormat() {
        return hasLayers() ? "layers, rows and columns, as in 32x32x32" : "rows and columns, as in 10x10";
    }

    public final List<String> pairs() {
        return pairs;
    }

    /** Returns the first pair that has all these symbols, or null. */
    public final @Nullable String pairWith(String symbols) {
        return symbols.isEmpty() ? pairs.get(0) : pairWith(symbols.charAt(0), symbols.charAt(symbols.length() - 1));
    }

    public final @Nullable String pairWith(char one, char other) {
        for (String pair : pairs) {
            if ((one == pair.charAt(0) || one == pair.charAt(1))
                    && (other == pair.charAt(0) || other == pair.charAt(1))) {
                return pair;
            }
        }
        return null;
    }

    public final List<Field<?>> fields() {
        return fields;
    }

    public final @Nullable Field<?> field(String fieldName) {
        for (Field<?> field : fields) {
            if (field.name().equals(fieldName)) {
                return field;
            }
        }
        return null;
    }

    public final List<ResultField> resultFields() {
        return resultFields;
    }

    @Override
    public final String toString() {
        return name;
    }
}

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
 * A kind of puzzle. Its package holds all that is particular to it, and a line in {@code kinds.txt} registers it: see
 * CONTRIBUTING.md. A subclass has a public constructor with no arguments, and no state.
 */
public abstract class Kind {
    /** How surely a board in a text file, which has no field to say so, is of a kind. */
    public enum Match {
        NONE,
        /** Unless some board of the file is surely of another. */
        LIKELY,
        SURE
    }

    /**
     * What a text file shows of a board.
     *
     * @param symbols up to two, in the order in which they first occur
     * @param headerHasBothSides whether a line such as {@code 3 4} stands above it
     */
    public record TextFeatures(String symbols, boolean headerHasBothSides, boolean inUvaFormat) {}

    private final String name;
    private final List<String> pairs;
    private final List<Field<?>> fields;
    private final List<ResultField> resultFields;

    /**
     * @param pairs the symbols that a grid may be written in, each pair with its 0 first, in upper-case ASCII
     * @param fields in the order in which ingest writes them. That order and each default are stored data, since a
     *     batch's hash covers them, so a new field goes last
     * @param resultFields all that its answers write, besides {@link ResultField#ANSWER}
     */
    protected Kind(String name, List<String> pairs, List<Field<?>> fields, List<ResultField> resultFields) {
        this.name = name;
        this.pairs = pairs;
        this.fields = fields;
        this.resultFields = resultFields;
    }

    /** Throws {@link InvalidJobException} if the grid and the values don't go together. */
    public abstract Puzzle puzzle(Grid grid, FieldValues values);

    /** Overridden only beside {@link #hasHolesAndStates} or {@link #hasLayers}. */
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

    /** Whether a file that starts so is a list of some game's own ids, for {@link #ofGameId}. */
    public boolean containsGameId(String start) {
        return false;
    }

    /** Throws {@link InvalidJobException}. */
    public Puzzle ofGameId(String line, FieldValues values) {
        throw new UnsupportedOperationException();
    }

    /** For {@code generate}. Throws {@link InvalidJobException} if the kind has no levels. */
    public LevelGenerator levels(Size size, FieldValues values, long seed) {
        throw new InvalidJobException(ErrorCode.BAD_FIELD, "a " + name + " job has no presses, and no distinct levels");
    }

    /** What the table says after an {@code ok} result's answer. It is given each plain field, or "" for none. */
    public abstract String describeResult(Function<ResultField, String> result);

    public Match match(TextFeatures board) {
        return Match.NONE;
    }

    /** The values changed so that a result is small enough to write for a grid of any size. */
    public FieldValues forAnySize(FieldValues values) {
        return values;
    }

    /** The same for jobs that are only drawn, whatever fields of their own they have. */
    public FieldValues forDrawing(FieldValues values) {
        return forAnySize(values);
    }

    /** The values changed so that answers have {@link Answer#labels}, if the kind has any. */
    public FieldValues forLabelFiles(FieldValues values) {
        return values;
    }

    /** The values without those that set only the effort or a result's form, in which parts of one job may differ. */
    public FieldValues withoutEffortAndForm(FieldValues values) {
        return values;
    }

    /** Flags that only {@code generate} has. */
    public List<Field<?>> generatorFields() {
        return List.of();
    }

    /** The grid of a random job. The values hold {@link #generatorFields} too. */
    public Cells randomGrid(Cells randomCells, FieldValues values) {
        return randomCells;
    }

    /** Throws {@link InvalidJobException} if the values don't go with random boards of this size. */
    public void checkSample(Size size, FieldValues values) {
        puzzle(size.blank(), forAnySize(values));
    }

    /** What solves each board of a sample, and adds it to the summary. */
    public Consumer<Cells> sampler(Size size, FieldValues values, SolveResources resources, SampleSummary summary) {
        return board -> summary.addAnswer(
                puzzle(board, forAnySize(values)).solve(resources).number());
    }

    /** The time for solving one such board. It sets the size of a sweep's parts, so it is a formula, and never measured. */
    public double nanosPerSampleBoard(Size size, FieldValues values) {
        return puzzle(size.blank(), forAnySize(values)).cost().time().toNanos();
    }

    /** For the parts of one search. Null if the kind has no searches. */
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

    /** The first pair that has all these symbols. */
    public final @Nullable String pairWith(String symbols) {
        for (String pair : pairs) {
            if (symbols.isEmpty()
                    || pair.indexOf(symbols.charAt(0)) >= 0
                            && pair.indexOf(symbols.charAt(symbols.length() - 1)) >= 0) {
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

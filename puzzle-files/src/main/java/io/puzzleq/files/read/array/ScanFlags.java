package io.puzzleq.files.read.array;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.error.ParameterSyntax;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.kinds.regions.RegionKind;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Checks that the flags say what a scan can't: which cells are open, and whether its sides join. The defaults of those fields
 * come from the donut puzzle, and would give a laboratory the regions of its solid on a torus.
 */
final class ScanFlags {
    /** The message about a large volume goes by its first layers. */
    private static final long MAX_COUNTED_VALUES = 1 << 25;

    private ScanFlags() {}

    /** Returns the values of the job's fields. Throws if a flag is missing, and has then read some of the array. */
    static FieldValues valuesFor(StoredArray array, Size size, boolean isScan, RegionKind kind, ReadOptions options)
            throws IOException {
        Map<Field<?>, Object> given = options.defaults().givenFor(kind);
        boolean hasPhase = options.find(ReadOptions.PHASE) != null;
        ParameterSyntax syntax = options.syntax();
        if (hasPhase && Integer.valueOf(0).equals(given.get(RegionKind.OPEN))) {
            throw new InputException(array.name() + ": " + syntax.format(ReadOptions.PHASE.name(), null)
                    + " names the open cells, so leave out " + syntax.format(RegionKind.OPEN.name(), "0"));
        }
        boolean lacksOpen = !hasPhase && !given.containsKey(RegionKind.OPEN);
        boolean lacksWrap = isScan && !given.containsKey(kind.wrapField());
        if (lacksOpen || lacksWrap) {
            throw refusal(array, size, lacksOpen, lacksWrap, kind, options);
        }
        FieldValues values = options.defaults().valuesFor(kind);
        return hasPhase ? values.with(RegionKind.OPEN, 1) : values;
    }

    private static InputException refusal(
            StoredArray array, Size size, boolean lacksOpen, boolean lacksWrap, RegionKind kind, ReadOptions options)
            throws IOException {
        ValueCounts values = new ValueCounts();
        for (int layer = 0; layer < Math.max(1, size.layers()) && values.total() < MAX_COUNTED_VALUES; layer++) {
            array.loader().load(layer, values);
        }
        String start =
                array.name() + ": " + (values.total() < size.totalCells() ? "its first layers hold " : "it holds ")
                        + values.describe() + ", and nothing says ";
        String wrap = kind.wrapField().name();
        if (!lacksOpen) {
            return new InputException(
                    start + "whether its opposite sides join",
                    new ParameterHint(
                            "",
                            wrap,
                            List.of(
                                    "none",
                                    FieldType.format(
                                            requireNonNull(kind.wrapField().defaultValue())))));
        }
        ParameterSyntax syntax = options.syntax();
        String question = "which cells are open"
                + (lacksWrap
                        ? ", or whether its opposite sides join (" + syntax.format(wrap, "none") + " if they don't)"
                        : "");
        boolean needsRange = values.areMoreThanTwo() && options.find(ReadOptions.THRESHOLD) == null;
        return new InputException(
                start + question,
                needsRange
                        ? new ParameterHint(
                                "give " + syntax.format(ReadOptions.THRESHOLD.name(), "T") + " and "
                                        + syntax.format(RegionKind.OPEN.name(), "1")
                                        + " for those above a value, or to name their values",
                                ReadOptions.PHASE.name(),
                                List.of("V", "A:B"))
                        : new ParameterHint(
                                "name their value with " + syntax.format(ReadOptions.PHASE.name(), "V")
                                        + ", or for regions of ones or of zeros",
                                RegionKind.OPEN.name(),
                                List.of("1", "0")));
    }
}

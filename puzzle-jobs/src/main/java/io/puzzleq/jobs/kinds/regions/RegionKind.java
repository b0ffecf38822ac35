package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.cells.StreamedVolume;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.solver.Axis;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LayerSource;
import io.puzzleq.solver.RegionFinder;
import io.puzzleq.solver.RegionSurvey;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** A kind whose answer is its number of regions. A subclass says which cells are neighbours. */
public abstract class RegionKind extends Kind {
    public static final Field<Integer> OPEN = new Field<>(
            "open",
            FieldType.oneOf(0, 1),
            0,
            "The value that regions are made of. Regions of ones, as in SciPy and OpenCV, need 1.");
    static final Field<Boolean> DETAIL = Field.flag("detail", "Also report sizes, porosity, winding and spanning.");
    static final Field<Boolean> LABELS = Field.flag("labels", "Also report each cell's region.");
    static final Field<Integer> REGIONS = new Field<>(
            "regions",
            FieldType.range("N", 0, 1_000_000),
            0,
            "Also list this many of the largest regions, each with its box and centroid.");

    private static final Field<Long> MIN_SIZE = new Field<>(
            "minSize",
            FieldType.longRange("CELLS", 0, LayerSource.MAX_CELLS),
            1L,
            "Drop the regions with fewer cells.");

    private enum Keep {
        ALL,
        LARGEST,
        HORIZONTAL,
        VERTICAL,
        DEPTH
    }

    /**
     * An internal field that no job can set. The labels go to files, so the result leaves them out if they are too
     * many.
     */
    static final Field<Boolean> LABELS_TO_FILES = Field.flag("labelsApart", "");

    final List<AxisNames> axes;

    private final Field<?> wrap;
    private final Field<Keep> keep;

    protected RegionKind(String name, List<AxisNames> axes, Field<?> wrap, Field<Integer> connectivity) {
        this(
                name,
                axes,
                wrap,
                connectivity,
                new Field<>(
                        "keep",
                        FieldType.choice(
                                "WHICH", List.of(Keep.values()).subList(0, Keep.HORIZONTAL.ordinal() + axes.size())),
                        Keep.ALL,
                        "Keep all regions, the largest, or those connected along an axis: horizontal, vertical or a volume's depth."));
    }

    private RegionKind(
            String name, List<AxisNames> axes, Field<?> wrap, Field<Integer> connectivity, Field<Keep> keep) {
        super(
                name,
                List.of("01", ".#"),
                List.of(wrap, connectivity, OPEN, DETAIL, LABELS, REGIONS, MIN_SIZE, keep),
                RegionAnswer.fields(axes));
        this.axes = axes;
        this.wrap = wrap;
        this.keep = keep;
    }

    public final Field<?> wrapField() {
        return wrap;
    }

    protected abstract boolean wraps(AxisNames axis, FieldValues values);

    /** Returns 6, 18 or 26. A grid counts as one layer that doesn't wrap in depth. */
    protected abstract int neighbours(FieldValues values);

    final RegionFinder finder(FieldValues values, SolveResources resources) {
        Set<Axis> wrapped = EnumSet.noneOf(Axis.class);
        wrappedAxes(values).forEach(axis -> wrapped.add(axis.solverAxis));
        RegionFinder finder = RegionFinder.of(wrapped, neighbours(values), values.get(OPEN))
                .withHelpers(resources.spareThreads(), resources.helpers())
                .withMinSize(values.get(MIN_SIZE));
        return switch (values.get(keep)) {
            case ALL -> finder;
            case LARGEST -> finder.keepingLargest();
            case HORIZONTAL -> finder.keepingConnected(Axis.HORIZONTAL);
            case VERTICAL -> finder.keepingConnected(Axis.VERTICAL);
            case DEPTH -> finder.keepingConnected(Axis.DEPTH);
        };
    }

    /** Whether a bare count is not enough, which takes a third of the time. */
    final boolean needsMeasures(FieldValues values) {
        return values.get(DETAIL)
                || values.get(REGIONS) > 0
                || values.get(LABELS_TO_FILES)
                || values.get(MIN_SIZE) > 1
                || values.get(keep) != Keep.ALL;
    }

    public final List<AxisNames> wrappedAxes(FieldValues values) {
        return axes.stream().filter(axis -> wraps(axis, values)).toList();
    }

    /** Only an axis that doesn't wrap has two sides for a region to span. */
    final List<AxisNames> unwrappedAxes(FieldValues values) {
        return axes.stream().filter(axis -> !wraps(axis, values)).toList();
    }

    @Override
    public final boolean hasLayers() {
        return axes.contains(AxisNames.DEPTH);
    }

    @Override
    public final Puzzle puzzle(Grid grid, FieldValues values) {
        return puzzle(Cells.of(grid), values);
    }

    @Override
    public final Puzzle puzzle(Cells grid, FieldValues values) {
        checkLabelsFit(grid.size(), values);
        return new RegionPuzzle(this, hasLayers() && !grid.hasLayers() ? Cells.of(grid.layers()) : grid, values);
    }

    /** Such a puzzle can only be solved, and only once. */
    public final Puzzle puzzle(StreamedVolume volume, FieldValues values) {
        checkLabelsFit(volume.size(), values);
        return new StreamedRegionPuzzle(this, volume, values);
    }

    private static void checkLabelsFit(Size size, FieldValues values) {
        if (values.get(LABELS) && !values.get(LABELS_TO_FILES)) {
            JobLimits.checkUnpackedSize(size, "labels; detail has no such limit (nor has solve --labels-npy)", null);
        }
    }

    @Override
    public final FieldValues forDrawing(FieldValues values) {
        return forLabelFiles(values);
    }

    @Override
    public final FieldValues forLabelFiles(FieldValues values) {
        return values.with(LABELS_TO_FILES, true);
    }

    @Override
    public final String describeResult(Function<ResultField, String> result) {
        String largest = result.apply(RegionAnswer.LARGEST);
        StringBuilder description = new StringBuilder(
                        result.apply(ResultField.ANSWER).equals("1") ? "region" : "regions")
                .append(largest.isEmpty() ? "" : ", largest " + largest);
        String porosity = result.apply(RegionAnswer.POROSITY);
        description.append(
                porosity.matches("\\d\\.\\d+(E-\\d+)?")
                        ? String.format(Locale.ROOT, ", %.1f %% open", 100 * Double.parseDouble(porosity))
                        : "");
        for (AxisNames axis : axes) {
            for (ResultField field : List.of(axis.winds, axis.spans)) {
                if (result.apply(field).equals("true")) {
                    description
                            .append(", ")
                            .append(Parameter.dashed(field.name()).replace('-', ' '));
                }
            }
        }
        return description.toString();
    }

    @Override
    public final void checkSample(Size size, FieldValues values) {
        if (values.get(LABELS) || values.get(REGIONS) > 0) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD,
                    "a sample has no " + (values.get(LABELS) ? "labels" : "list of regions")
                            + "; generate prints any of its boards");
        }
    }

    @Override
    public final Consumer<Cells> sampler(
            Size size, FieldValues values, SolveResources resources, SampleSummary summary) {
        RegionFinder finder = finder(values, resources);
        if (!values.get(DETAIL)) {
            return map -> summary.addAnswer(finder.count(map.layers()));
        }
        Map<SampleSummary.Total, Predicate<RegionSurvey>> counts = new LinkedHashMap<>();
        Predicate<RegionSurvey> windsEveryAxis = survey -> true;
        for (AxisNames axis : axes) {
            Predicate<RegionSurvey> winds = survey -> survey.winds(axis.solverAxis);
            counts.put(summary.count(axis.winds.name()), winds);
            windsEveryAxis = windsEveryAxis.and(winds);
        }
        counts.put(summary.count(hasLayers() ? "windsAll" : "windsBoth"), windsEveryAxis);
        for (AxisNames axis : unwrappedAxes(values)) {
            counts.put(summary.count(axis.spans.name()), survey -> survey.spans(axis.solverAxis));
        }
        IntConsumer largest = summary.moments(RegionAnswer.LARGEST.name());
        return map -> {
            RegionSurvey survey = finder.survey(map.layers());
            summary.addAnswer(survey.count());
            counts.forEach((total, isTrueOf) -> total.countIf(isTrueOf.test(survey)));
            largest.accept(survey.largestSize());
        };
    }

    @Override
    public final double nanosPerSampleBoard(Size size, FieldValues values) {
        double connectivityFactor = hasLayers() && neighbours(values) > 6 ? 2 : 1;
        return needsMeasures(values)
                ? 1000 + connectivityFactor * (40.0 * size.totalRows() + 3.5 * size.cells())
                : 300 + connectivityFactor * (50.0 * size.totalRows() + size.cells());
    }
}

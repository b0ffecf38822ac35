package io.puzzleq.jobs.kinds.regions;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.CellLabels;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.solver.MeasuredRegion;
import io.puzzleq.solver.Region;
import io.puzzleq.solver.RegionMeasures;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The answer for a map or a volume. */
record RegionAnswer(
        RegionKind kind,
        Size size,
        FieldValues values,
        long count,
        @Nullable RegionMeasures measures,
        List<MeasuredRegion> listed,
        int @Nullable [] labelArray)
        implements Answer {
    static final ResultField POROSITY = new ResultField("porosity").onlyWith(RegionKind.DETAIL);
    private static final ResultField SHAPE = new ResultField("shape").onlyWith(RegionKind.DETAIL);
    private static final ResultField OPEN_CELLS = new ResultField("openCells").onlyWith(RegionKind.DETAIL);
    private static final ResultField WINDING_RANK = new ResultField("windingRank").onlyWith(RegionKind.DETAIL);
    static final ResultField LARGEST = new ResultField("largest").onlyWith(RegionKind.DETAIL);
    private static final ResultField SIZES = new ResultField("sizes").onlyWith(RegionKind.DETAIL);
    private static final ResultField LIST = new ResultField("regions").onlyWith(RegionKind.REGIONS);
    private static final ResultField LABELS = new ResultField("labels").onlyWith(RegionKind.LABELS);

    static List<ResultField> fields(List<AxisNames> axes) {
        List<ResultField> fields = new ArrayList<>(List.of(LARGEST, SIZES));
        axes.forEach(axis -> fields.add(axis.winds));
        axes.forEach(axis -> fields.add(axis.spans));
        fields.addAll(List.of(SHAPE, OPEN_CELLS, POROSITY));
        axes.forEach(axis -> fields.add(axis.connected));
        fields.addAll(List.of(WINDING_RANK, LIST, LABELS));
        return List.copyOf(fields);
    }

    static RegionAnswer of(
            RegionKind kind, Size size, FieldValues values, RegionMeasures measures, int @Nullable [] labelArray) {
        int maxRegions = values.get(RegionKind.REGIONS);
        return new RegionAnswer(
                kind,
                size,
                values,
                measures.count(),
                measures,
                maxRegions == 0 ? List.of() : measures.largest(maxRegions),
                labelArray);
    }

    @Override
    public void writeTo(FieldWriter result) {
        result.number(ResultField.ANSWER, count);
        if (measures != null && values.get(RegionKind.DETAIL)) {
            writeDetail(measures, result);
        }
        if (values.get(RegionKind.REGIONS) > 0) {
            List<AxisNames> unwrapped = kind.unwrappedAxes(values);
            result.list(
                    LIST,
                    () -> listed.stream().map(region -> json(region, unwrapped)).iterator());
        }
        if (labelArray != null) {
            result.table(LABELS, labelArray, size);
        }
    }

    /** Jackson writes the fractions here, because Double.toString differs between Java versions. */
    private void writeDetail(RegionMeasures found, FieldWriter result) {
        StringJoiner sizes = new StringJoiner(",", "[", "]");
        found.sizes().forEach((cells, regions) -> sizes.add("[" + cells + "," + regions + "]"));
        result.number(LARGEST, found.largestSize());
        result.json(SIZES, sizes.toString());
        for (AxisNames axis : kind.axes) {
            result.bool(axis.winds, found.winds(axis.solverAxis));
        }
        for (AxisNames axis : kind.unwrappedAxes(values)) {
            result.bool(axis.spans, found.spans(axis.solverAxis));
        }
        result.json(SHAPE, "[" + size.toString().replace('x', ',') + "]");
        result.number(OPEN_CELLS, found.openCells());
        result.json(POROSITY, NumberOutput.toString((double) found.openCells() / size.totalCells(), true));
        for (AxisNames axis : kind.axes) {
            result.number(axis.connected, found.connectedCells(axis.solverAxis));
        }
        result.number(WINDING_RANK, found.windingRank());
    }

    private String json(MeasuredRegion region, List<AxisNames> unwrapped) {
        List<AxisNames> axes = kind.axes;
        StringJoiner box = new StringJoiner(",", "{", "}");
        StringJoiner centroid = new StringJoiner(",", "{", "}");
        for (int i = axes.size() - 1; i >= 0; i--) {
            Region.Extent extent = region.extents().get(axes.get(i).solverAxis);
            if (extent != null) {
                String name = '"' + axes.get(i).indexName + "\":";
                box.add(name + "{\"start\":" + extent.start() + ",\"extent\":" + extent.length() + "}");
                centroid.add(name + NumberOutput.toString(extent.centroid(), true));
            }
        }
        StringBuilder json = new StringBuilder("{\"label\":" + region.label() + ",\"size\":" + region.size()
                + ",\"box\":" + box + ",\"centroid\":" + centroid);
        for (AxisNames axis : axes) {
            json.append(",\"").append(axis.winds.name()).append("\":").append(region.winds(axis.solverAxis));
        }
        for (AxisNames axis : unwrapped) {
            json.append(",\"")
                    .append(axis.spans.name())
                    .append("\":")
                    .append(region.spans().contains(axis.solverAxis));
        }
        return json.append('}').toString();
    }

    @Override
    public @Nullable CellLabels labels() {
        return measures == null
                ? null
                : new CellLabels(size, count <= Integer.MAX_VALUE, sink -> measures.labels(sink::accept));
    }
}

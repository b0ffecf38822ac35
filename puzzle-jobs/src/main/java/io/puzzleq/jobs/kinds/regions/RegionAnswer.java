package io.puzzleq.jobs.kinds.regions;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.CellLabels;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.solver.Region;
import io.puzzleq.solver.RegionSurvey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The answer for a map or a volume. */
record RegionAnswer(
        RegionPuzzle puzzle, int count, @Nullable RegionSurvey survey, List<Region> listed, int @Nullable [] labelArray)
        implements Answer {
    static final ResultField LARGEST = new ResultField("largest").onlyWith(RegionKind.DETAIL);
    private static final ResultField SIZES = new ResultField("sizes").onlyWith(RegionKind.DETAIL);
    private static final ResultField LIST = new ResultField("regions").onlyWith(RegionKind.REGIONS);
    private static final ResultField LABELS = new ResultField("labels").onlyWith(RegionKind.LABELS);

    static List<ResultField> fields(List<AxisNames> axes) {
        List<ResultField> fields = new ArrayList<>(List.of(LARGEST, SIZES));
        axes.forEach(axis -> fields.add(axis.winds));
        axes.forEach(axis -> fields.add(axis.spans));
        fields.addAll(List.of(LIST, LABELS));
        return List.copyOf(fields);
    }

    @Override
    public void writeTo(FieldWriter result) {
        result.number(ResultField.ANSWER, count);
        if (survey != null && puzzle.values().get(RegionKind.DETAIL)) {
            writeDetail(survey, result);
        }
        if (puzzle.values().get(RegionKind.REGIONS) > 0) {
            result.list(LIST, () -> listed.stream().map(this::json).iterator());
        }
        if (labelArray != null) {
            result.table(LABELS, labelArray, puzzle.board().size());
        }
    }

    private void writeDetail(RegionSurvey found, FieldWriter result) {
        Map<Integer, Integer> sizes = found.sizes();
        int[] pairs = new int[2 * sizes.size()];
        int at = 0;
        for (Map.Entry<Integer, Integer> size : sizes.entrySet()) {
            pairs[at++] = size.getKey();
            pairs[at++] = size.getValue();
        }
        result.number(LARGEST, found.largestSize());
        result.table(SIZES, pairs, 2);
        for (AxisNames axis : puzzle.kind().axes) {
            result.bool(axis.winds, found.winds(axis.solverAxis));
        }
        for (AxisNames axis : puzzle.kind().unwrappedAxes(puzzle.values())) {
            result.bool(axis.spans, found.spans(axis.solverAxis));
        }
    }

    private String json(Region region) {
        List<AxisNames> axes = puzzle.kind().axes;
        StringJoiner box = new StringJoiner(",", "{", "}");
        StringJoiner centroid = new StringJoiner(",", "{", "}");
        for (int i = axes.size() - 1; i >= 0; i--) {
            Region.Extent extent = region.extents().get(axes.get(i).solverAxis);
            if (extent != null) {
                String name = '"' + axes.get(i).indexName + "\":";
                box.add(name + "{\"start\":" + extent.start() + ",\"extent\":" + extent.length() + "}");
                centroid.add(name
                        + NumberOutput.toString(
                                // Jackson writes the number, because Double.toString differs between Java versions.
                                extent.centroid(), true));
            }
        }
        StringBuilder json = new StringBuilder("{\"label\":" + region.label() + ",\"size\":" + region.size()
                + ",\"box\":" + box + ",\"centroid\":" + centroid);
        for (AxisNames axis : axes) {
            json.append(",\"").append(axis.winds.name()).append("\":").append(region.winds(axis.solverAxis));
        }
        return json.append('}').toString();
    }

    @Override
    public @Nullable CellLabels labels() {
        return survey == null ? null : new CellLabels(puzzle.board().size(), survey::labels);
    }
}

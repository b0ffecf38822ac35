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
        RegionPuzzle puzzle, int count, @Nullable RegionSurvey survey, List<Region> listed, int @Nullable [] spelt)
        implements Answer {
    static final ResultField LARGEST = new ResultField("largest");
    private static final ResultField SIZES = new ResultField("sizes");
    private static final ResultField LIST = new ResultField("regions");
    private static final ResultField LABELS = new ResultField("labels");

    static List<ResultField> fields(List<NamedAxis> directions) {
        List<ResultField> fields = new ArrayList<>(List.of(LARGEST, SIZES));
        directions.forEach(direction -> fields.add(direction.winds));
        directions.forEach(direction -> fields.add(direction.spans));
        fields.addAll(List.of(LIST, LABELS));
        return List.copyOf(fields);
    }

    @Override
    public void writeTo(Fields result) {
        result.number(ResultField.ANSWER, count);
        if (survey != null && puzzle.values().get(RegionKind.DETAIL)) {
            writeDetail(survey, result);
        }
        if (puzzle.values().get(RegionKind.REGIONS) > 0) {
            result.list(LIST, () -> listed.stream().map(this::json).iterator());
        }
        if (spelt != null) {
            result.table(LABELS, spelt, puzzle.board().size());
        }
    }

    private void writeDetail(RegionSurvey found, Fields result) {
        Map<Integer, Integer> sizes = found.sizes();
        int[] pairs = new int[2 * sizes.size()];
        int at = 0;
        for (Map.Entry<Integer, Integer> size : sizes.entrySet()) {
            pairs[at++] = size.getKey();
            pairs[at++] = size.getValue();
        }
        result.number(LARGEST, found.largestSize());
        result.table(SIZES, pairs, 2);
        for (NamedAxis direction : puzzle.kind().directions) {
            result.truth(direction.winds, found.winds(direction.axis));
        }
        for (NamedAxis direction : puzzle.kind().walled(puzzle.values())) {
            result.truth(direction.spans, found.spans(direction.axis));
        }
    }

    private String json(Region region) {
        List<NamedAxis> directions = puzzle.kind().directions;
        StringJoiner box = new StringJoiner(",", "{", "}");
        StringJoiner centroid = new StringJoiner(",", "{", "}");
        for (int i = directions.size() - 1; i >= 0; i--) {
            Region.Extent extent = region.extents().get(directions.get(i).axis);
            if (extent != null) {
                String name = '"' + directions.get(i).index + "\":";
                box.add(name + "{\"start\":" + extent.start() + ",\"extent\":" + extent.length() + "}");
                centroid.add(name
                        + NumberOutput.toString(
                                extent.centroid(), true)); // Java's own digits differ between its versions
            }
        }
        StringBuilder json = new StringBuilder("{\"label\":" + region.label() + ",\"size\":" + region.size()
                + ",\"box\":" + box + ",\"centroid\":" + centroid);
        for (NamedAxis direction : directions) {
            json.append(",\"").append(direction.winds.name()).append("\":").append(region.winds(direction.axis));
        }
        return json.append('}').toString();
    }

    @Override
    public @Nullable CellLabels labels() {
        return survey == null ? null : new CellLabels(puzzle.board().size(), survey::labels);
    }
}

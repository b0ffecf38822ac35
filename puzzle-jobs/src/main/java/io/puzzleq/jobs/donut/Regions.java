package io.puzzleq.jobs.donut;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.solver.RegionDetail;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map's answer. {@code labels} holds rows of {@code cols} cells. */
record Regions(int count, @Nullable RegionDetail detail, int @Nullable [] labels, int cols) implements Answer {
    static final ResultField LARGEST = new ResultField("largest");
    static final ResultField SIZES = new ResultField("sizes");
    static final ResultField WINDS_HORIZONTALLY = new ResultField("windsHorizontally");
    static final ResultField WINDS_VERTICALLY = new ResultField("windsVertically");
    static final ResultField LABELS = new ResultField("labels");
    static final List<ResultField> FIELDS = List.of(LARGEST, SIZES, WINDS_HORIZONTALLY, WINDS_VERTICALLY, LABELS);

    @Override
    public void writeTo(Fields result) {
        result.number(ResultField.ANSWER, count);
        if (detail != null) {
            int[] pairs = new int[2 * detail.sizes().size()];
            int at = 0;
            for (Map.Entry<Integer, Integer> size : detail.sizes().entrySet()) {
                pairs[at++] = size.getKey();
                pairs[at++] = size.getValue();
            }
            result.number(LARGEST, detail.largest());
            result.table(SIZES, pairs, 2);
            result.truth(WINDS_HORIZONTALLY, detail.windsHorizontally());
            result.truth(WINDS_VERTICALLY, detail.windsVertically());
        }
        if (labels != null) {
            result.table(LABELS, labels, cols);
        }
    }
}

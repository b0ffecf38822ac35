package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.solver.Axis;

/** An axis, with the names that jobs and results use for it. */
public enum AxisNames {
    HORIZONTAL(Axis.HORIZONTAL, "col", "Horizontally"),
    VERTICAL(Axis.VERTICAL, "row", "Vertically"),
    DEPTH(Axis.DEPTH, "layer", "InDepth");

    final Axis solverAxis;

    /** The name of a coordinate along this axis. */
    public final String indexName;

    public final ResultField winds;
    public final ResultField spans;
    final ResultField connected;

    AxisNames(Axis solverAxis, String indexName, String adverb) {
        this.solverAxis = solverAxis;
        this.indexName = indexName;
        winds = new ResultField("winds" + adverb).onlyWith(RegionKind.DETAIL);
        spans = new ResultField("spans" + adverb).onlyWith(RegionKind.DETAIL, "on an axis that doesn't wrap");
        connected = new ResultField("connected" + adverb).onlyWith(RegionKind.DETAIL);
    }
}

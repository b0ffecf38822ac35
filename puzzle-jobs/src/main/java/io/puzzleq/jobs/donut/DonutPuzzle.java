package io.puzzleq.jobs.donut;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Means;
import io.puzzleq.jobs.Picture;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.Values;
import io.puzzleq.solver.Connectivity;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.RegionDetail;
import io.puzzleq.solver.SearchCost;
import java.time.Duration;

/** Count the regions of a map. */
record DonutPuzzle(Grid grid, Values values) implements Puzzle {
    private RegionCounter counter() {
        return counter(values);
    }

    static RegionCounter counter(Values values) {
        Connectivity near = values.get(Donut.CONNECTIVITY) == 4 ? Connectivity.FOUR : Connectivity.EIGHT;
        return new RegionCounter(values.get(Donut.WRAP), near, values.get(Donut.OPEN));
    }

    @Override
    public SearchCost cost() {
        long cells = (long) grid.rows() * grid.cols();
        long nanosPerCell = 1 + (values.get(Donut.DETAIL) ? 3 : 0) + (values.get(Donut.LABELS) ? 15 : 0);
        return new SearchCost(Duration.ofNanos(cells * nanosPerCell + 20L * grid.rows()), workingBytes());
    }

    @Override
    public long workingBytes() {
        long edge = grid.rows() + grid.cols();
        return (values.get(Donut.LABELS) ? 20L * grid.rows() * grid.cols() : 0)
                + (values.get(Donut.DETAIL) ? 160 : 48) * edge;
    }

    @Override
    public Answer solve(Means means) {
        RegionCounter counter = counter();
        RegionDetail sizes = values.get(Donut.DETAIL) ? counter.detail(grid) : null;
        int count = sizes == null ? counter.count(grid) : sizes.count();
        return new Regions(count, sizes, values.get(Donut.LABELS) ? counter.labels(grid) : null, grid.cols());
    }

    @Override
    public Picture picture() {
        return RegionPicture.of(grid, counter());
    }
}

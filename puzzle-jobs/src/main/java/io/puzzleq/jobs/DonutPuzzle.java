package io.puzzleq.jobs;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.RegionCounter;
import io.puzzleq.solver.RegionDetail;
import io.puzzleq.solver.SearchCost;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Count the regions of a map. */
public record DonutPuzzle(Grid grid, RegionCounter counter, boolean detail, boolean labels) implements Puzzle {
    public DonutPuzzle {
        if (labels) {
            Limits.checkSpeltOut(grid, "labels", "detail has no such limit");
        }
    }

    @Override
    public SearchCost cost() {
        long cells = (long) grid.rows() * grid.cols();
        long nanosPerCell = 1 + (detail ? 3 : 0) + (labels ? 15 : 0);
        return new SearchCost(Duration.ofNanos(cells * nanosPerCell + 20L * grid.rows()), workingBytes());
    }

    @Override
    public long workingBytes() {
        long edge = grid.rows() + grid.cols();
        return (labels ? 20L * grid.rows() * grid.cols() : 0) + (detail ? 160 : 48) * edge;
    }

    @Override
    public Answer solve(long searchBytes, BooleanSupplier cancelled, LongConsumer onGrowth) {
        RegionDetail sizes = detail ? counter.detail(grid) : null;
        int count = sizes == null ? counter.count(grid) : sizes.count();
        return new Answer.Regions(count, sizes, labels ? counter.labels(grid) : null, grid.cols());
    }
}

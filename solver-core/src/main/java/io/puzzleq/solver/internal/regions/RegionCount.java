package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;

/** Counts regions as runs less successful joins. */
public final class RegionCount {
    private RegionCount() {}

    public static int of(BitMatrix grid, Rules rules) {
        RunSweep sweep = new RunSweep(grid, rules, RunSweep.workingCapacity(grid));
        Thinning thinning = new Thinning(grid, rules);
        RunSweep.Seam seam = (a, b, right, down) -> sweep.regions -= sweep.forest.union(a, b);
        for (int row = 0; row < grid.rows(); row++) {
            long[] cells = sweep.nextCells();
            RunRow.read(grid, row, rules.open(), cells);
            thinning.apply(cells, row, sweep.current);
            if (row == 0 || !Arrays.equals(cells, sweep.current.cells)) { // a row that repeats joins nothing new
                if (sweep.isFull()) {
                    sweep.renumber(renumbering -> {});
                }
                sweep.advance(seam);
            }
        }
        sweep.finish(seam);
        return sweep.regions;
    }
}

package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;

/** Counts regions as runs less successful joins. */
public final class RegionCount {
    private RegionCount() {}

    public static int of(BitMatrix grid, Rules rules) {
        RunSweep sweep = new RunSweep(grid, rules, RunSweep.workingCapacity(grid));
        sweep.thinning = new Thinning(grid, rules);
        RunSweep.Seam seam = (a, b, right, down) -> sweep.regions -= sweep.forest.union(a, b);
        for (int row = 0; row < grid.rows(); row++) {
            if (sweep.isFull()) {
                sweep.renumber(renumbering -> {});
            }
            sweep.advance(row, seam);
        }
        sweep.finish(seam);
        return sweep.regions;
    }
}

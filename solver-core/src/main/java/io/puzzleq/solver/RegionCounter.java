package io.puzzleq.solver;

import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.internal.regions.RegionCount;
import io.puzzleq.solver.internal.regions.RegionLabels;
import io.puzzleq.solver.internal.regions.RegionSurvey;
import io.puzzleq.solver.internal.regions.Rules;

/**
 * Finds the connected regions of a grid.
 *
 * @param wrap which edges join
 * @param connectivity which cells are neighbours
 * @param open the value of the cells that regions are made of, 0 or 1; SciPy and OpenCV use 1
 */
public record RegionCounter(Wrap wrap, Connectivity connectivity, int open) {
    /** The donut planet: regions of zeros that share sides, on a torus. */
    public static final RegionCounter DONUT = new RegionCounter(Wrap.BOTH, Connectivity.FOUR, 0);

    /** Throws {@link IllegalArgumentException} if {@code open} is not 0 or 1. */
    public RegionCounter {
        requireNonNull(wrap);
        requireNonNull(connectivity);
        if (open != 0 && open != 1) {
            throw new IllegalArgumentException("open is 0 or 1, not " + open);
        }
    }

    /** The number of regions. Needs memory for a few rows only. */
    public int count(Grid grid) {
        return RegionCount.of(grid.bits, rules());
    }

    /** The regions' sizes, and whether any winds round the grid. Needs memory for the grid's edges only. */
    public RegionDetail detail(Grid grid) {
        RegionSurvey.Findings found = RegionSurvey.of(grid.bits, rules());
        return new RegionDetail(found.sizes(), found.windsHorizontally(), found.windsVertically());
    }

    /**
     * The region of each cell, in a new array at {@code row * cols + col}: 0 outside regions, which count from 1 in
     * reading order of their first cell.
     */
    public int[] labels(Grid grid) {
        return RegionLabels.of(grid.bits, rules());
    }

    private Rules rules() {
        return new Rules(wrap.horizontal(), wrap.vertical(), connectivity == Connectivity.EIGHT, open);
    }
}

package io.puzzleq.solver;

import static java.util.Objects.requireNonNull;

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

    /** The number of regions. Needs memory for a band of rows only. */
    public int count(Grid grid) {
        return finder().count(Volume.of(grid));
    }

    /** The regions' sizes, and whether any winds round the grid. */
    public RegionDetail detail(Grid grid) {
        RegionSurvey survey = finder().survey(Volume.of(grid));
        return new RegionDetail(survey.sizes(), survey.winds(Axis.HORIZONTAL), survey.winds(Axis.VERTICAL));
    }

    /**
     * The region of each cell, in a new array at {@code row * cols + col}: 0 outside regions, which count from 1 in
     * reading order of their first cell.
     */
    public int[] labels(Grid grid) {
        return finder().labels(Volume.of(grid));
    }

    /** A finder with the same rules, for {@code Volume.of(grid)}. It adds spanning, a table of regions, and helper threads. */
    public RegionFinder finder() {
        int wrappedAxes = (wrap.horizontal() ? 1 << Axis.HORIZONTAL.internalNumber() : 0)
                | (wrap.vertical() ? 1 << Axis.VERTICAL.internalNumber() : 0);
        return new RegionFinder(wrappedAxes, connectivity == Connectivity.EIGHT ? 2 : 1, open);
    }
}

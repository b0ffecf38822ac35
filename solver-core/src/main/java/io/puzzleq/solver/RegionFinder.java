package io.puzzleq.solver;

import io.puzzleq.solver.internal.regions.Helpers;
import io.puzzleq.solver.internal.regions.RegionCount;
import io.puzzleq.solver.internal.regions.RegionLabels;
import io.puzzleq.solver.internal.regions.Space;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;

/** Finds the connected regions of a volume. It is immutable, and any thread may use it. */
public final class RegionFinder {
    private final int wraps;
    private final int reach;
    private final int open;
    private final Helpers helpers;

    RegionFinder(int wraps, int reach, int open, Helpers helpers) {
        this.wraps = wraps;
        this.reach = reach;
        this.open = open;
        this.helpers = helpers;
    }

    /**
     * A finder that works on its caller's thread.
     *
     * @param wrap the axes whose opposite sides are joined
     * @param neighbours 6 for cells that share a face, 18 for a face or an edge, 26 for a corner as well
     * @param open the value of the cells that regions are made of, 0 or 1; SciPy uses 1
     * @throws IllegalArgumentException for other numbers
     */
    public static RegionFinder of(Set<Axis> wrap, int neighbours, int open) {
        int reach = List.of(6, 18, 26).indexOf(neighbours) + 1;
        if (reach == 0) {
            throw new IllegalArgumentException("a cell has 6, 18 or 26 neighbours, not " + neighbours);
        }
        if (open != 0 && open != 1) {
            throw new IllegalArgumentException("open is 0 or 1, not " + open);
        }
        int wraps = 0;
        for (Axis axis : wrap) {
            wraps |= 1 << axis.inner();
        }
        return new RegionFinder(wraps, reach, open, Helpers.NONE);
    }

    /**
     * A finder that shares volumes of four million cells or more with up to this many other threads, as far as the heap
     * allows. The results are the same. The executor may reject tasks or be slow to start them.
     *
     * @throws IllegalArgumentException if {@code helpers} is negative
     */
    public RegionFinder withHelpers(Executor executor, int helpers) {
        if (helpers < 0) {
            throw new IllegalArgumentException("the number of helpers can't be " + helpers);
        }
        return new RegionFinder(wraps, reach, open, new Helpers(Objects.requireNonNull(executor), helpers));
    }

    /** The number of regions. */
    public int count(Volume volume) {
        return RegionCount.of(space(volume), helpers);
    }

    /** The regions' sizes, winding and spanning, and the way to a table of them. */
    public RegionSurvey survey(Volume volume) {
        return new RegionSurvey(space(volume), helpers);
    }

    /**
     * The region of each cell, in a new array at {@code (layer * rows + row) * cols + col}: 0 outside regions, which
     * count from 1 in that order of their first cell.
     */
    public int[] labels(Volume volume) {
        return RegionLabels.of(space(volume), helpers);
    }

    private Space space(Volume volume) {
        return Space.of(volume.stacked.bits, volume.layers(), wraps, reach, open);
    }
}

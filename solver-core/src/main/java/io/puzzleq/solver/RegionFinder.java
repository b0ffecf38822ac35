package io.puzzleq.solver;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.regions.Lattice;
import io.puzzleq.solver.internal.regions.RegionLabeller;
import io.puzzleq.solver.internal.regions.SlabRegionCounter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;

/** Finds the connected regions of a volume. It is immutable, and any thread may use it. */
public final class RegionFinder {
    private final int wrappedAxes;
    private final int maxStepAxes;
    private final int open;
    private final HelperThreads helpers;

    RegionFinder(int wrappedAxes, int maxStepAxes, int open, HelperThreads helpers) {
        this.wrappedAxes = wrappedAxes;
        this.maxStepAxes = maxStepAxes;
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
        int maxStepAxes = List.of(6, 18, 26).indexOf(neighbours) + 1;
        if (maxStepAxes == 0) {
            throw new IllegalArgumentException("a cell has 6, 18 or 26 neighbours, not " + neighbours);
        }
        if (open != 0 && open != 1) {
            throw new IllegalArgumentException("open is 0 or 1, not " + open);
        }
        int wrappedAxes = 0;
        for (Axis axis : wrap) {
            wrappedAxes |= 1 << axis.internalNumber();
        }
        return new RegionFinder(wrappedAxes, maxStepAxes, open, HelperThreads.NONE);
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
        return new RegionFinder(
                wrappedAxes, maxStepAxes, open, new HelperThreads(Objects.requireNonNull(executor), helpers));
    }

    /** The number of regions. */
    public int count(Volume volume) {
        return SlabRegionCounter.of(lattice(volume), helpers);
    }

    /** Measures the regions' sizes, winding and spanning. The survey can also list the largest regions and stream the labels. */
    public RegionSurvey survey(Volume volume) {
        return new RegionSurvey(lattice(volume), helpers);
    }

    /**
     * The region of each cell, in a new array at {@code (layer * rows + row) * cols + col}: 0 outside regions, which
     * count from 1 in that order of their first cell.
     */
    public int[] labels(Volume volume) {
        return RegionLabeller.of(lattice(volume), helpers);
    }

    private Lattice lattice(Volume volume) {
        return Lattice.of(volume.stacked.bits, volume.layers(), wrappedAxes, maxStepAxes, open);
    }
}

package io.puzzleq.solver;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.regions.Lattice;
import io.puzzleq.solver.internal.regions.RegionIndex;
import io.puzzleq.solver.internal.regions.RegionLabeller;
import io.puzzleq.solver.internal.regions.RegionTable;
import java.nio.IntBuffer;
import java.util.AbstractList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;

/** The regions that {@link RegionFinder#survey} found. It keeps a reference to the volume, and is thread-safe. */
public final class RegionSurvey {
    private final Lattice lattice;
    private final HelperThreads helpers;
    private final RegionIndex regionIndex;

    RegionSurvey(Lattice lattice, HelperThreads helpers) {
        this.lattice = lattice;
        this.helpers = helpers;
        regionIndex = RegionIndex.of(lattice, helpers);
    }

    /** The number of regions. */
    public int count() {
        return regionIndex.statistics().count();
    }

    /** The cells in the largest region, or 0 if there is none. */
    public int largestSize() {
        return regionIndex.statistics().largest();
    }

    /** For each size in cells, how many regions have it, in a new map. */
    public SortedMap<Integer, Integer> sizes() {
        return regionIndex.statistics().sizes();
    }

    /** Whether a walk inside some region can return to its start having gone round this axis. */
    public boolean winds(Axis axis) {
        return (regionIndex.woundAxes() >> axis.internalNumber() & 1) != 0;
    }

    /** Whether some region joins the two opposite sides. An axis that wraps has no sides, so for it this is false. */
    public boolean spans(Axis axis) {
        return (regionIndex.spannedAxes() >> axis.internalNumber() & 1) != 0;
    }

    /**
     * The largest regions, from the largest down, and by label among equals. This reads the volume again.
     *
     * @throws IllegalArgumentException if {@code maxRegions} is negative
     */
    public List<Region> largest(int maxRegions) {
        if (maxRegions < 0) {
            throw new IllegalArgumentException("the number of regions to list can't be " + maxRegions);
        }
        List<RegionTable.Entry> entries = RegionTable.largest(regionIndex.inReadingOrder(lattice, helpers), maxRegions);
        // Regions are made on demand, because an entry takes half the memory of one.
        return new AbstractList<>() {
            @Override
            public Region get(int index) {
                return region(entries.get(index));
            }

            @Override
            public int size() {
                return entries.size();
            }
        };
    }

    private static Region region(RegionTable.Entry entry) {
        Map<Axis, Region.Extent> extents = new EnumMap<>(Axis.class);
        for (Axis axis : Axis.values()) {
            int axisNumber = axis.internalNumber();
            if (!entry.winds(axisNumber)) {
                extents.put(
                        axis,
                        new Region.Extent(
                                entry.start(axisNumber), entry.extent(axisNumber), entry.centroid(axisNumber)));
            }
        }
        return new Region(entry.label(), entry.size(), extents);
    }

    /**
     * Streams what {@link RegionFinder#labels} returns, some rows at a time, so that no array need hold it all. A buffer is
     * valid only until the consumer returns. This reads the volume again.
     */
    public void labels(Consumer<IntBuffer> consumer) {
        RegionLabeller.stream(regionIndex.inReadingOrder(lattice, helpers), consumer);
    }
}

package io.puzzleq.solver;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.regions.Lattice;
import io.puzzleq.solver.internal.regions.RegionFilter;
import io.puzzleq.solver.internal.regions.RegionLabeller;
import io.puzzleq.solver.internal.regions.RegionNumbering;
import io.puzzleq.solver.internal.regions.RegionStatistics;
import io.puzzleq.solver.internal.regions.RegionTable;
import io.puzzleq.solver.internal.regions.SlabJoiner;
import java.nio.LongBuffer;
import java.util.AbstractList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What {@link RegionFinder#measure} found. It covers only the regions that the finder keeps. */
public final class RegionMeasures {
    private final Supplier<Lattice> lattices;
    private final RegionFilter filter;
    private final HelperThreads helpers;
    private final Lattice measured;
    private final RegionStatistics statistics;

    /** @param lattices gives one for each pass over the volume */
    RegionMeasures(Supplier<Lattice> lattices, RegionFilter filter, HelperThreads helpers) {
        this.lattices = lattices;
        this.filter = filter;
        this.helpers = helpers;
        // Reading order settles a tie for the largest region.
        measured = filter.keepsOnlyLargest() ? lattices.get() : lattices.get().withSmallLayers();
        statistics = SlabJoiner.measure(measured, filter, helpers);
    }

    /** The number of regions. */
    public long count() {
        return statistics.count();
    }

    /** The cells in all regions together. */
    public long openCells() {
        return statistics.cells();
    }

    /** The cells in the largest region, or 0 if there is none. */
    public long largestSize() {
        return statistics.largest();
    }

    /** For each size in cells, how many regions have it, in a new map. */
    public SortedMap<Long, Long> sizes() {
        return statistics.sizes();
    }

    /** Whether a walk inside some region can return to its start having gone round this axis. */
    public boolean winds(Axis axis) {
        return measured.wraps(measured.fromCallersAxis(axis.internalNumber())) && connectedCells(axis) > 0;
    }

    /** Whether some region joins the two opposite sides. An axis that wraps has no sides, so for it this is false. */
    public boolean spans(Axis axis) {
        return !winds(axis) && connectedCells(axis) > 0;
    }

    /** The cells in the regions that wind round this axis if it wraps, or span it if it doesn't. */
    public long connectedCells(Axis axis) {
        return statistics.connectedCells(measured, measured.fromCallersAxis(axis.internalNumber()));
    }

    /** The most independent directions in which one region winds: 1 for a channel, 2 for a sheet and 3 for a network. */
    public int windingRank() {
        return statistics.windingRank();
    }

    /**
     * The largest regions, from the largest down, and by label among equals. This reads the volume again.
     *
     * @throws IllegalArgumentException if {@code maxRegions} is negative
     */
    public List<MeasuredRegion> largest(int maxRegions) {
        if (maxRegions < 0) {
            throw new IllegalArgumentException("the number of regions to list can't be " + maxRegions);
        }
        List<RegionTable.Entry> entries;
        try (RegionNumbering numbering = numbering(true)) {
            entries = RegionTable.largest(numbering, statistics, maxRegions);
        }
        return mappedOnDemand(entries, RegionMeasures::region);
    }

    /** A million regions take much less memory in their first form. */
    static <T, R> List<R> mappedOnDemand(List<T> list, Function<T, R> mapper) {
        return new AbstractList<>() {
            @Override
            public R get(int index) {
                return mapper.apply(list.get(index));
            }

            @Override
            public int size() {
                return list.size();
            }
        };
    }

    private static MeasuredRegion region(RegionTable.Entry entry) {
        Map<Axis, Region.Extent> extents = new EnumMap<>(Axis.class);
        Set<Axis> spans = EnumSet.noneOf(Axis.class);
        for (Axis axis : Axis.values()) {
            int number = axis.internalNumber();
            if (!entry.winds(number)) {
                extents.put(axis, new Region.Extent(entry.start(number), entry.extent(number), entry.centroid(number)));
            }
            if (entry.spans(number)) {
                spans.add(axis);
            }
        }
        return new MeasuredRegion(entry.label(), entry.size(), extents, spans);
    }

    /**
     * Streams each cell's label in reading order, some rows at a time. A buffer is valid only until the consumer returns. This
     * reads the volume again, and for a {@link LayerSource} it uses a temporary file.
     */
    public void labels(Consumer<LongBuffer> consumer) {
        try (RegionNumbering numbering = numbering(false)) {
            RegionLabeller.stream(numbering, consumer);
        }
    }

    private RegionNumbering numbering(boolean withSizes) {
        return RegionNumbering.of(lattices, filter.after(statistics), helpers, withSizes);
    }
}

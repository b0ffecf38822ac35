package io.puzzleq.solver;

import io.puzzleq.solver.internal.regions.Atlas;
import io.puzzleq.solver.internal.regions.Helpers;
import io.puzzleq.solver.internal.regions.RegionLabels;
import io.puzzleq.solver.internal.regions.RegionTable;
import io.puzzleq.solver.internal.regions.Space;
import java.nio.IntBuffer;
import java.util.AbstractList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;

/** What {@link RegionFinder#survey} found. It keeps the volume, and any thread may use it. */
public final class RegionSurvey {
    private final Space space;
    private final Helpers helpers;
    private final Atlas atlas;

    RegionSurvey(Space space, Helpers helpers) {
        this.space = space;
        this.helpers = helpers;
        atlas = Atlas.of(space, helpers);
    }

    /** The number of regions. */
    public int count() {
        return atlas.tally().count();
    }

    /** The cells in the largest region, or 0 if there is none. */
    public int largestSize() {
        return atlas.tally().largest();
    }

    /** For each size in cells, how many regions have it, in a new map. */
    public SortedMap<Integer, Integer> sizes() {
        return atlas.tally().sizes();
    }

    /** Whether a walk inside some region can return to its start having gone round this axis. */
    public boolean winds(Axis axis) {
        return (atlas.winds() >> axis.inner() & 1) != 0;
    }

    /** Whether some region joins the two opposite sides. That is false along an axis that wraps, which has none. */
    public boolean spans(Axis axis) {
        return (atlas.spans() >> axis.inner() & 1) != 0;
    }

    /**
     * The largest regions, from the largest down, and by label among equals. This reads the volume again.
     *
     * @throws IllegalArgumentException if {@code most} is negative
     */
    public List<Region> largest(int most) {
        if (most < 0) {
            throw new IllegalArgumentException("the number of regions to list can't be " + most);
        }
        List<RegionTable.Row> rows = RegionTable.largest(atlas.inReadingOrder(space, helpers), most);
        return new AbstractList<>() { // a row takes half the memory of a region
            @Override
            public Region get(int index) {
                return region(rows.get(index));
            }

            @Override
            public int size() {
                return rows.size();
            }
        };
    }

    private static Region region(RegionTable.Row row) {
        Map<Axis, Region.Extent> extents = new EnumMap<>(Axis.class);
        for (Axis axis : Axis.values()) {
            int inner = axis.inner();
            if (!row.winds(inner)) {
                extents.put(axis, new Region.Extent(row.start(inner), row.extent(inner), row.centroid(inner)));
            }
        }
        return new Region(row.label(), row.size(), extents);
    }

    /**
     * Hands out what {@link RegionFinder#labels} returns, some rows at a time, with no array for all of it. A buffer
     * is valid until the taker returns. This reads the volume again.
     */
    public void labels(Consumer<IntBuffer> taker) {
        RegionLabels.stream(atlas.inReadingOrder(space, helpers), taker);
    }
}

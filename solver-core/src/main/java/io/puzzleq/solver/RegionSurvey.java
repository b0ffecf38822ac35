package io.puzzleq.solver;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The regions that {@link RegionFinder#survey} found. Its numbers are ints, which are enough for a {@link Volume}. It keeps a
 * reference to the volume, and is thread-safe.
 */
public final class RegionSurvey {
    private final RegionMeasures measures;

    RegionSurvey(RegionMeasures measures) {
        this.measures = measures;
    }

    /** The number of regions. */
    public int count() {
        return (int) measures.count();
    }

    /** The cells in the largest region, or 0 if there is none. */
    public int largestSize() {
        return (int) measures.largestSize();
    }

    /** For each size in cells, how many regions have it, in a new map. */
    public SortedMap<Integer, Integer> sizes() {
        SortedMap<Integer, Integer> sizes = new TreeMap<>();
        measures.sizes().forEach((size, count) -> sizes.put(size.intValue(), count.intValue()));
        return sizes;
    }

    /** Whether a walk inside some region can return to its start having gone round this axis. */
    public boolean winds(Axis axis) {
        return measures.winds(axis);
    }

    /** Whether some region joins the two opposite sides. An axis that wraps has no sides, so for it this is false. */
    public boolean spans(Axis axis) {
        return measures.spans(axis);
    }

    /**
     * The largest regions, from the largest down, and by label among equals. This reads the volume again.
     *
     * @throws IllegalArgumentException if {@code maxRegions} is negative
     */
    public List<Region> largest(int maxRegions) {
        return RegionMeasures.mappedOnDemand(
                measures.largest(maxRegions),
                region -> new Region((int) region.label(), (int) region.size(), region.extents()));
    }

    /**
     * Streams what {@link RegionFinder#labels} returns, some rows at a time, so that no array need hold it all. A buffer is
     * valid only until the consumer returns. This reads the volume again.
     */
    public void labels(Consumer<IntBuffer> consumer) {
        measures.labels(block -> {
            int[] labels = new int[block.remaining()];
            Arrays.setAll(labels, at -> (int) block.get(at));
            consumer.accept(IntBuffer.wrap(labels));
        });
    }
}

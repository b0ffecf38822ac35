package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The sizes of complete regions, and how many of their cells are connected along each axis. */
public final class RegionStatistics {
    /** Smaller sizes are counted in an array, because nearly all regions of a random map are tiny. */
    private static final int MIN_LARGE_SIZE = 128;

    private final long[] countOfSmallSize = new long[MIN_LARGE_SIZE];
    private final Map<Long, Long> countOfLargeSize = new HashMap<>();
    private final long[] connectedCells = new long[3];
    private long count;
    private long cells;
    private int windingRank;
    private long largest;
    private int largestFlags;
    private long largestPosition = Long.MAX_VALUE;

    void add(long size, int flags, long position) {
        count++;
        cells += size;
        offerAsLargest(size, flags, position);
        int axes = OffsetUnionFind.connectedAxes(flags);
        for (int axis = 0; axes >> axis != 0; axis++) {
            connectedCells[axis] += size * (axes >> axis & 1);
            windingRank = Math.max(windingRank, OffsetUnionFind.windingRank(flags));
        }
        if (size < MIN_LARGE_SIZE) {
            countOfSmallSize[(int) size]++;
        } else {
            countOfLargeSize.merge(size, 1L, Long::sum);
        }
    }

    private void offerAsLargest(long size, int flags, long position) {
        if (size > largest || size == largest && position < largestPosition) {
            largest = size;
            largestFlags = flags;
            largestPosition = position;
        }
    }

    void addAll(RegionStatistics other) {
        count += other.count;
        cells += other.cells;
        windingRank = Math.max(windingRank, other.windingRank);
        offerAsLargest(other.largest, other.largestFlags, other.largestPosition);
        Arrays.setAll(connectedCells, axis -> connectedCells[axis] + other.connectedCells[axis]);
        Arrays.setAll(countOfSmallSize, size -> countOfSmallSize[size] + other.countOfSmallSize[size]);
        other.countOfLargeSize.forEach((size, more) -> countOfLargeSize.merge(size, more, Long::sum));
    }

    RegionStatistics ofLargest() {
        RegionStatistics one = new RegionStatistics();
        if (count > 0) {
            one.add(largest, largestFlags, largestPosition);
        }
        return one;
    }

    public long count() {
        return count;
    }

    public long cells() {
        return cells;
    }

    public long largest() {
        return largest;
    }

    long largestPosition() {
        return largestPosition;
    }

    public int windingRank() {
        return windingRank;
    }

    public long connectedCells(Lattice lattice, int axis) {
        return axis == Lattice.Y && lattice.isFlat() ? cells : connectedCells[axis];
    }

    /** For each size, how many regions have it. */
    public NavigableMap<Long, Long> sizes() {
        NavigableMap<Long, Long> sizes = new TreeMap<>(countOfLargeSize);
        for (int size = 1; size < MIN_LARGE_SIZE && size <= largest; size++) {
            if (countOfSmallSize[size] > 0) {
                sizes.put((long) size, countOfSmallSize[size]);
            }
        }
        return sizes;
    }
}

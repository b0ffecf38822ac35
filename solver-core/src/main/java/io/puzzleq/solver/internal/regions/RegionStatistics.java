package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The sizes of complete regions, and the axes that any of them winds or spans. */
public final class RegionStatistics {
    /** Smaller sizes are counted in an array, because nearly all regions of a random map are tiny. */
    private static final int MIN_LARGE_SIZE = 128;

    private final int[] countOfSmallSize = new int[MIN_LARGE_SIZE];
    private int[] largeSizes = new int[4];
    private int largeCount;
    private int count;
    private int largest;

    int woundAxes;
    int spannedAxes;

    void add(int size, int flags) {
        count++;
        largest = Math.max(largest, size);
        woundAxes |= OffsetUnionFind.woundAxes(flags);
        spannedAxes |= OffsetUnionFind.spannedAxes(flags);
        if (size < MIN_LARGE_SIZE) {
            countOfSmallSize[size]++;
        } else {
            addLarge(size);
        }
    }

    private void addLarge(int size) {
        if (largeCount == largeSizes.length) {
            largeSizes = Arrays.copyOf(largeSizes, 2 * largeCount);
        }
        largeSizes[largeCount++] = size;
    }

    void addAll(RegionStatistics other) {
        count += other.count;
        largest = Math.max(largest, other.largest);
        woundAxes |= other.woundAxes;
        spannedAxes |= other.spannedAxes;
        for (int size = 1; size < MIN_LARGE_SIZE; size++) {
            countOfSmallSize[size] += other.countOfSmallSize[size];
        }
        for (int i = 0; i < other.largeCount; i++) {
            addLarge(other.largeSizes[i]);
        }
    }

    public int count() {
        return count;
    }

    public int largest() {
        return largest;
    }

    /** For each size, how many regions have it. */
    public NavigableMap<Integer, Integer> sizes() {
        NavigableMap<Integer, Integer> sizes = new TreeMap<>();
        for (int size = 1; size < MIN_LARGE_SIZE && size <= largest; size++) {
            if (countOfSmallSize[size] > 0) {
                sizes.put(size, countOfSmallSize[size]);
            }
        }
        for (int i = 0; i < largeCount; i++) {
            sizes.merge(largeSizes[i], 1, Integer::sum);
        }
        return sizes;
    }
}

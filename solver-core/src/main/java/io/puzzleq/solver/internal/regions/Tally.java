package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What is known of whole regions: their sizes, and the axes that any of them winds or spans. */
public final class Tally {
    /** Sizes below this are counted in an array: nearly all regions of a random map are tiny. */
    private static final int SMALL = 128;

    private final int[] small = new int[SMALL];
    private int[] large = new int[4];
    private int largeCount;
    private int count;
    private int largest;

    int winds;
    int spans;

    void add(int size, int marks) {
        count++;
        largest = Math.max(largest, size);
        winds |= Pieces.winds(marks);
        spans |= Pieces.spans(marks);
        if (size < SMALL) {
            small[size]++;
        } else {
            addLarge(size);
        }
    }

    private void addLarge(int size) {
        if (largeCount == large.length) {
            large = Arrays.copyOf(large, 2 * largeCount);
        }
        large[largeCount++] = size;
    }

    void addAll(Tally other) {
        count += other.count;
        largest = Math.max(largest, other.largest);
        winds |= other.winds;
        spans |= other.spans;
        for (int size = 1; size < SMALL; size++) {
            small[size] += other.small[size];
        }
        for (int i = 0; i < other.largeCount; i++) {
            addLarge(other.large[i]);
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
        for (int size = 1; size < SMALL && size <= largest; size++) {
            if (small[size] > 0) {
                sizes.put(size, small[size]);
            }
        }
        for (int i = 0; i < largeCount; i++) {
            sizes.merge(large[i], 1, Integer::sum);
        }
        return sizes;
    }
}

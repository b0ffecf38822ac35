package io.puzzleq.solver;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The sizes and winding of a grid's regions. A region winds if a walk inside it can return to its start having gone round
 * the grid. Merely crossing from one edge to the opposite one is not winding.
 *
 * @param sizes for each size in cells, how many regions have it
 * @param windsHorizontally whether some region winds from left to right
 * @param windsVertically whether some region winds from top to bottom
 */
public record RegionDetail(SortedMap<Integer, Integer> sizes, boolean windsHorizontally, boolean windsVertically) {
    /** Keeps an unmodifiable copy of {@code sizes}. */
    public RegionDetail {
        sizes = Collections.unmodifiableSortedMap(new TreeMap<>(sizes));
    }

    /** The number of regions. */
    public int count() {
        return sizes.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** The cells in the largest region, or 0 if there is none. */
    public int largest() {
        return sizes.isEmpty() ? 0 : sizes.lastKey();
    }
}

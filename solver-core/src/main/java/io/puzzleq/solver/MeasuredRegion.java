package io.puzzleq.solver;

import java.util.Map;
import java.util.Set;

/**
 * One connected region of a volume of any size.
 *
 * @param label its number, from 1 in reading order of the regions' first cells
 * @param size its number of cells
 * @param extents where it lies along each axis that it doesn't wind
 * @param spans the axes that don't wrap, and whose two sides it joins
 */
public record MeasuredRegion(long label, long size, Map<Axis, Region.Extent> extents, Set<Axis> spans) {
    /** Keeps unmodifiable copies of the collections. */
    public MeasuredRegion {
        extents = Map.copyOf(extents);
        spans = Set.copyOf(spans);
    }

    /** Whether a walk inside the region can return to its start having gone round this axis. */
    public boolean winds(Axis axis) {
        return !extents.containsKey(axis);
    }
}

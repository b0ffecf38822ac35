package io.puzzleq.solver;

import java.util.Map;

/**
 * One connected region. A region that crosses a seam, where opposite sides are joined, is measured in one piece.
 *
 * @param label its number, from 1 in reading order of the regions' first cells
 * @param size its number of cells
 * @param extents where it lies along each axis that it doesn't wind
 */
public record Region(int label, int size, Map<Axis, Extent> extents) {
    /** Keeps an unmodifiable copy of {@code extents}. */
    public Region {
        extents = Map.copyOf(extents);
    }

    /**
     * Where a region lies along one axis.
     *
     * @param start the index at which its bounding box starts, inside the volume
     * @param length the box's length, which may go on across the seam, and may exceed the side
     * @param centroid the mean index of its cells, modulo the side
     */
    public record Extent(int start, int length, double centroid) {}

    /** Whether a walk inside the region can return to its start having gone round this axis. */
    public boolean winds(Axis axis) {
        return !extents.containsKey(axis);
    }
}

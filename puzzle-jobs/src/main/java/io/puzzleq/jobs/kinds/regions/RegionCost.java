package io.puzzleq.jobs.kinds.regions;

import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.Volume;
import java.time.Duration;

/** Estimates the time and the heap to find the regions of a map or a volume. */
record RegionCost(RegionKind kind, Size size, FieldValues values) {
    /** Covers the region itself, its JSON in the encoder's buffer, and the copy of that buffer. */
    private static final int BYTES_PER_LISTED_REGION = 1000;

    boolean includesLabels() {
        return values.get(RegionKind.LABELS) && size.totalCells() <= JobLimits.MAX_UNPACKED_CELLS;
    }

    private long maxListed() {
        return Math.min(values.get(RegionKind.REGIONS), (size.totalCells() + 1) / 2);
    }

    SearchCost total() {
        long nanosPerCell = (size.hasLayers() ? 3 : 1)
                + (kind.needsMeasures(values) ? 3 : 0)
                + (maxListed() > 0 ? 8 : 0)
                + (includesLabels() ? 15 : 0);
        return new SearchCost(
                Duration.ofNanos(
                        size.totalCells() * nanosPerCell + 20 * size.totalCells() / size.cols() + 1000 * maxListed()),
                workingBytes());
    }

    /** The solver holds one slab of cells at a time. To list regions, it also keeps the connections between slabs. */
    long workingBytes() {
        long cells = Math.min(size.totalCells(), Volume.MAX_CELLS);
        long slabCells = Math.min(cells, size.hasLayers() ? (1 << 22) + 9L * size.rows() * size.cols() : 1 << 17);
        long edge = size.rows() + size.cols();
        return (kind.needsMeasures(values) ? 14 * slabCells + 200 * edge : 3 * slabCells + 48 * edge)
                + (includesLabels() ? 20 * cells : 0)
                + (maxListed() > 0 ? cells / (size.hasLayers() ? 2 : 16) + BYTES_PER_LISTED_REGION * maxListed() : 0);
    }
}

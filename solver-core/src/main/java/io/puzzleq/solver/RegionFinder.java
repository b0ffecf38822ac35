package io.puzzleq.solver;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.regions.Lattice;
import io.puzzleq.solver.internal.regions.RegionFilter;
import io.puzzleq.solver.internal.regions.RegionLabeller;
import io.puzzleq.solver.internal.regions.SlabRegionCounter;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Finds the connected regions of a volume. It is immutable, and any thread may use it. */
public final class RegionFinder {
    private final int wrappedAxes;
    private final int maxStepAxes;
    private final int open;
    private final RegionFilter filter;
    private final HelperThreads helpers;

    RegionFinder(int wrappedAxes, int maxStepAxes, int open) {
        this(wrappedAxes, maxStepAxes, open, RegionFilter.ALL, HelperThreads.NONE);
    }

    private RegionFinder(int wrappedAxes, int maxStepAxes, int open, RegionFilter filter, HelperThreads helpers) {
        this.filter = filter;
        this.wrappedAxes = wrappedAxes;
        this.maxStepAxes = maxStepAxes;
        this.open = open;
        this.helpers = helpers;
    }

    /**
     * A finder that works on its caller's thread.
     *
     * @param wrap the axes whose opposite sides are joined
     * @param neighbours 6 for cells that share a face, 18 for a face or an edge, 26 for a corner as well
     * @param open the value of the cells that regions are made of, 0 or 1; SciPy uses 1
     * @throws IllegalArgumentException for other numbers
     */
    public static RegionFinder of(Set<Axis> wrap, int neighbours, int open) {
        int maxStepAxes = List.of(6, 18, 26).indexOf(neighbours) + 1;
        if (maxStepAxes == 0) {
            throw new IllegalArgumentException("a cell has 6, 18 or 26 neighbours, not " + neighbours);
        }
        if (open != 0 && open != 1) {
            throw new IllegalArgumentException("open is 0 or 1, not " + open);
        }
        int wrappedAxes = 0;
        for (Axis axis : wrap) {
            wrappedAxes |= 1 << axis.internalNumber();
        }
        return new RegionFinder(wrappedAxes, maxStepAxes, open);
    }

    /**
     * A finder that counts and measures volumes of four million cells or more with up to this many other threads, as far as the
     * heap allows. The results are the same. The executor may reject tasks or be slow to start them.
     *
     * @throws IllegalArgumentException if {@code helpers} is negative
     */
    public RegionFinder withHelpers(Executor executor, int helpers) {
        if (helpers < 0) {
            throw new IllegalArgumentException("the number of helpers can't be " + helpers);
        }
        return new RegionFinder(
                wrappedAxes, maxStepAxes, open, filter, new HelperThreads(Objects.requireNonNull(executor), helpers));
    }

    /** A finder that drops the regions with fewer cells. Counts, labels and measures cover only those that remain. */
    public RegionFinder withMinSize(long cells) {
        return with(filter.withMinSize(cells));
    }

    /** A finder that keeps only the regions that wind round this axis if it wraps, or span it if it doesn't. */
    public RegionFinder keepingConnected(Axis axis) {
        return with(filter.keepingConnected(axis.internalNumber()));
    }

    /** A finder that keeps only the largest region, which among equals is the first in reading order. */
    public RegionFinder keepingLargest() {
        return with(filter.keepingLargest());
    }

    private RegionFinder with(RegionFilter other) {
        return new RegionFinder(wrappedAxes, maxStepAxes, open, other, helpers);
    }

    /** The number of regions. */
    public int count(Volume volume) {
        return (int)
                (filter.keepsAll()
                        ? SlabRegionCounter.of(lattice(volume), helpers)
                        : measure(volume).count());
    }

    /**
     * The number of regions. It needs memory for a few layers only.
     *
     * @throws IllegalArgumentException if the shape breaks a size limit
     */
    public long count(LayerSource layers) {
        return filter.keepsAll()
                ? SlabRegionCounter.of(lattice(layers), helpers)
                : measure(layers).count();
    }

    /** Measures what {@link #survey} does, and also the cells that are connected along each axis. */
    public RegionMeasures measure(Volume volume) {
        return new RegionMeasures(() -> lattice(volume), filter, helpers);
    }

    /**
     * Measures the regions in memory for a few layers.
     *
     * @throws IllegalArgumentException if the shape breaks a size limit
     */
    public RegionMeasures measure(LayerSource layers) {
        return new RegionMeasures(() -> lattice(layers), filter, helpers);
    }

    /** Measures the regions' sizes, winding and spanning. The survey can also list the largest regions and stream the labels. */
    public RegionSurvey survey(Volume volume) {
        return new RegionSurvey(measure(volume));
    }

    /**
     * The region of each cell, in a new array at {@code (layer * rows + row) * cols + col}: 0 outside regions, which
     * count from 1 in that order of their first cell.
     */
    public int[] labels(Volume volume) {
        if (filter.keepsAll()) {
            return RegionLabeller.of(lattice(volume));
        }
        IntBuffer labels = IntBuffer.allocate(volume.layers() * volume.rows() * volume.cols());
        survey(volume).labels(labels::put);
        return labels.array();
    }

    /**
     * Streams the same labels, some rows at a time. A buffer is valid only until the consumer returns. This is quicker than a
     * survey's labels, and takes up to two bytes for each cell.
     */
    public void labels(Volume volume, Consumer<IntBuffer> consumer) {
        if (filter.keepsAll()) {
            RegionLabeller.stream(lattice(volume), consumer);
        } else {
            survey(volume).labels(consumer);
        }
    }

    private Lattice lattice(Volume volume) {
        return Lattice.of(volume.stacked.bits, volume.layers(), wrappedAxes, maxStepAxes, open);
    }

    private Lattice lattice(LayerSource source) {
        Grid.checkShape(source.rows(), source.cols());
        if (source.layers() < 1
                || source.layers() > Grid.MAX_SIDE
                || (long) source.layers() * source.rows() * source.cols() > LayerSource.MAX_CELLS) {
            throw new IllegalArgumentException(
                    "a source has 1 to " + Grid.MAX_SIDE + " layers and at most " + LayerSource.MAX_CELLS
                            + " cells, not " + source.layers() + "x" + source.rows() + "x" + source.cols());
        }
        return source.layers() == 1
                ? lattice(Volume.read(source))
                : Lattice.of(
                        source::read, source.layers(), source.rows(), source.cols(), wrappedAxes, maxStepAxes, open);
    }
}

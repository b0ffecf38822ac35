package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.util.Arrays;

/**
 * The labels and statistics of all regions of a lattice. It keeps only the slabs' boundary components (see
 * {@link SlabComponents}). They are enough to compute any slab's labels again, so no step needs memory for every run.
 */
public final class RegionIndex {
    final SlabDecomposition slabs;
    final OffsetUnionFind boundary = new OffsetUnionFind();

    private final RegionStatistics statistics = new RegionStatistics();

    // For each slab, and for the end, how many boundary components and labels come before it.
    private final int[] boundaryCountBefore;
    private final int[] labelsBefore;

    /**
     * The label of each boundary component. Until all slabs are added, it holds the number of complete regions before that
     * one.
     */
    private int[] boundaryLabels = {0};

    private int[] firstSlabStart = {};
    private int[] previousSlabEnd = {};
    private int slabsAdded;

    RegionIndex(SlabDecomposition slabs, HelperThreads helpers, boolean measuresRegions) {
        this.slabs = slabs;
        boundaryCountBefore = new int[slabs.count + 1];
        labelsBefore = new int[slabs.count + 1];
        slabs.run(
                helpers,
                () -> new SlabComponents(slabs),
                (components, slabNumber) -> {
                    components.find(slabNumber, measuresRegions);
                    return components.summary();
                },
                this::add);
        for (int run = 0; run < previousSlabEnd.length; run++) {
            boundary.union(previousSlabEnd[run], firstSlabStart[run], 0, 0, 1);
        }
        boundary.flatten();
        labelBoundaryComponents();
    }

    /** Builds an index whose labels may not be in reading order. Call {@link #inReadingOrder} before using them. */
    public static RegionIndex of(Lattice lattice, HelperThreads helpers) {
        return new RegionIndex(new SlabDecomposition(lattice.withSmallLayers()), helpers, true);
    }

    /** Returns this index, or builds a new one if this one swapped the lattice's axes. */
    public RegionIndex inReadingOrder(Lattice lattice, HelperThreads helpers) {
        return slabs.lattice == lattice ? this : new RegionIndex(new SlabDecomposition(lattice), helpers, true);
    }

    private void add(SlabComponents.Summary slab) {
        int before = boundary.count;
        OffsetUnionFind slabBoundary = slab.boundary();
        if (before + slabBoundary.count
                // Reserve an estimate of the total at once, because growing needs memory for two copies.
                >= boundary.parent.length) {
            boundary.reserve(before
                    + (int) Math.min(
                            (long) slabBoundary.count * (slabs.count - slabsAdded),
                            32L * (before + slabBoundary.count)));
            boundaryLabels = Arrays.copyOf(boundaryLabels, boundary.parent.length);
        }
        for (int boundaryNumber = 1; boundaryNumber <= slabBoundary.count; boundaryNumber++) {
            boundary.add(slabBoundary, boundaryNumber, before + slabBoundary.parent[boundaryNumber]);
            boundaryLabels[before + boundaryNumber] = statistics.count() + slab.completeBefore()[boundaryNumber];
        }
        statistics.addAll(slab.complete());
        if (slabsAdded == 0) {
            firstSlabStart = slab.start();
        }
        for (int run = 0; run < previousSlabEnd.length; run++) {
            boundary.union(previousSlabEnd[run], before + slab.start()[run], 0, 0, 0);
        }
        previousSlabEnd = slab.end();
        for (int run = 0; run < previousSlabEnd.length; run++) {
            previousSlabEnd[run] += before;
        }
        boundaryCountBefore[++slabsAdded] = boundary.count;
        labelsBefore[slabsAdded] = statistics.count();
    }

    /**
     * Labels the regions that cross slabs. One that starts in a ghost layer is numbered there, which gives the same order,
     * because every component of that layer is a boundary component.
     */
    private void labelBoundaryComponents() {
        int roots = 0;
        for (int slab = 1; slab <= slabs.count; slab++) {
            for (int boundaryNumber = boundaryCountBefore[slab - 1] + 1;
                    boundaryNumber <= boundaryCountBefore[slab];
                    boundaryNumber++) {
                if (boundary.parent[boundaryNumber] == boundaryNumber) {
                    boundaryLabels[boundaryNumber] += ++roots;
                    statistics.add(boundary.sizes[boundaryNumber], boundary.flags[boundaryNumber]);
                } else {
                    boundaryLabels[boundaryNumber] = boundaryLabels[boundary.parent[boundaryNumber]];
                }
            }
            labelsBefore[slab] += roots;
        }
    }

    /** The number of this component's root among the boundary components of all slabs, or 0 if it is not one of them. */
    int boundaryNumberOf(SlabComponents slab, int slabNumber, int component) {
        int boundaryNumber = slab.boundaryNumbers[slab.trees.parent[component]];
        return boundaryNumber == 0 ? 0 : boundaryCountBefore[slabNumber] + boundaryNumber;
    }

    /** The label of each component of slab {@code slabNumber}, whose components the caller has found again. */
    int[] labels(SlabComponents slab, int slabNumber) {
        int[] labels = new int[slab.trees.count + 1];
        int last = labelsBefore[slabNumber];
        for (int component = 1; component < labels.length; component++) {
            int root = slab.trees.parent[component];
            int boundaryNumber = boundaryNumberOf(slab, slabNumber, component);
            labels[component] =
                    boundaryNumber != 0 ? boundaryLabels[boundaryNumber] : root == component ? last + 1 : labels[root];
            last = Math.max(last, labels[component]);
        }
        return labels;
    }

    public RegionStatistics statistics() {
        return statistics;
    }

    /** The axes that some region winds. */
    public int woundAxes() {
        return slabs.lattice.toCallersAxes(statistics.woundAxes);
    }

    /** The axes whose two walls some region joins. */
    public int spannedAxes() {
        Lattice lattice = slabs.lattice;
        boolean flat = lattice.rows == 1 && !lattice.wraps(Lattice.Y) && statistics.count() > 0;
        return lattice.toCallersAxes(statistics.spannedAxes | (flat ? 1 << Lattice.Y : 0));
    }
}

package io.puzzleq.solver.internal.regions;

import java.util.Arrays;

/**
 * Finds and measures the connected components of one slab.
 *
 * <p>A <i>component</i> is a set of runs that are connected without crossing a seam or leaving the slab. Components are
 * numbered in reading order, and then joined across the seams. A region that reaches no other slab is <i>complete</i>. Of
 * any other region, the components in a shared layer and their roots are <i>boundary components</i>, which
 * {@link SlabJoiner} joins.
 */
final class SlabComponents {
    final Slab slab;
    final OffsetUnionFind trees = new OffsetUnionFind();

    /** For each component, its number among the slab's boundary components, or 0. */
    int[] boundaryNumbers = {0};

    int boundaryCount;

    private final SlabDecomposition slabs;

    SlabComponents(SlabDecomposition slabs) {
        this.slabs = slabs;
        slab = slabs.newSlab();
    }

    /**
     * All that is kept of a slab.
     *
     * @param components each boundary component's number among all components of the slab
     * @param start the boundary component of each run that is shared with the slab before
     * @param end the boundary component of each run that is shared with the slab after
     */
    record Summary(RegionStatistics complete, OffsetUnionFind boundary, int[] components, int[] start, int[] end) {}

    /** Reads slab {@code slabNumber} and finds its components, with their sizes and walls if {@code measuresRegions} is set. */
    void find(int slabNumber, boolean measuresRegions) {
        slabs.read(slab, slabNumber);
        trees.reset(slab.unionFind.numberTrees(slab.join()));
        int[] componentOfRun = componentOfRun();
        if (measuresRegions) {
            countCells();
            markWalls();
        }
        SeamContacts.find(slab, (a, b, x, y, z) -> trees.union(componentOfRun[a], componentOfRun[b], x, y, z));
        trees.flatten();
        numberBoundaryComponents();
    }

    int[] componentOfRun() {
        return slab.unionFind.parent;
    }

    private void countCells() {
        int[] componentOfRun = componentOfRun();
        long[] cells = trees.sizes;
        for (int word = 0, end = slab.ownLayers * slab.lattice.layerWords(); word < end; word++) {
            long rest = slab.cells[word];
            // The word's first run may have started in the word before.
            int run = slab.runsBefore[word] - (int) (rest & ~slab.starts[word] & 1);
            while (rest != 0) {
                long after = rest & (rest + (rest & -rest));
                cells[componentOfRun[++run]] += Long.bitCount(rest ^ after);
                rest = after;
            }
        }
    }

    /** Flags the components that touch a wall. Y is skipped if its side is 1, because every region then spans it. */
    private void markWalls() {
        Lattice lattice = slab.lattice;
        if (!lattice.wraps(Lattice.X)) {
            int[] componentOfRun = componentOfRun();
            // A blocked cell gives run 0 and component 0, whose flags are never read.
            for (int row = 0; row < slab.ownLayers * lattice.rows; row++) {
                trees.flags[componentOfRun[slab.runAtLeft(row)]] |= 1 << OffsetUnionFind.LOW_WALL + Lattice.X;
                trees.flags[componentOfRun[slab.runAtRight(row)]] |= 1 << OffsetUnionFind.HIGH_WALL + Lattice.X;
            }
        }
        for (int z = 0; z < slab.ownLayers && lattice.rows > 1 && !lattice.wraps(Lattice.Y); z++) {
            markRows(z * lattice.rows, 1, OffsetUnionFind.LOW_WALL + Lattice.Y);
            markRows((z + 1) * lattice.rows - 1, 1, OffsetUnionFind.HIGH_WALL + Lattice.Y);
        }
        if (!lattice.wraps(Lattice.Z) && slab.firstLayer == 0) {
            markRows(0, lattice.rows, OffsetUnionFind.LOW_WALL + Lattice.Z);
        }
        if (!lattice.wraps(Lattice.Z) && slab.isLast()) {
            markRows((slab.ownLayers - 1) * lattice.rows, lattice.rows, OffsetUnionFind.HIGH_WALL + Lattice.Z);
        }
    }

    private void markRows(int first, int rows, int flagBit) {
        int[] componentOfRun = componentOfRun();
        int last = slab.runsBefore[(first + rows) * slab.lattice.stride];
        for (int run = slab.runsBefore[first * slab.lattice.stride] + 1; run <= last; run++) {
            trees.flags[componentOfRun[run]] |= (short) (1 << flagBit);
        }
    }

    private void numberBoundaryComponents() {
        if (boundaryNumbers.length <= trees.count) {
            boundaryNumbers = new int[trees.parent.length];
        } else {
            Arrays.fill(boundaryNumbers, 0, trees.count + 1, 0);
        }
        boundaryCount = 0;
        if (slab.isWhole()) {
            return;
        }
        markBoundaryComponents(1, slab.sharedAtStart());
        markBoundaryComponents(slab.unionFind.end - slab.sharedAtEnd(), slab.sharedAtEnd());
        for (int component = 1; component <= trees.count; component++) {
            boundaryCount += boundaryNumbers[component];
            boundaryNumbers[component] *= boundaryCount;
        }
    }

    private void markBoundaryComponents(int firstRun, int runs) {
        int[] componentOfRun = componentOfRun();
        for (int run = firstRun; run < firstRun + runs; run++) {
            boundaryNumbers[componentOfRun[run]] = 1;
            boundaryNumbers[trees.parent[componentOfRun[run]]] = 1;
        }
    }

    /** A number for a region's first component, by which regions sort in reading order. */
    static long position(int slabNumber, int component) {
        return (long) slabNumber << Integer.SIZE | component;
    }

    Summary summary(int slabNumber, RegionFilter filter) {
        RegionStatistics complete = new RegionStatistics();
        OffsetUnionFind kept = new OffsetUnionFind();
        kept.reserve(boundaryCount);
        int[] components = new int[boundaryCount + 1];
        for (int component = 1; component <= trees.count; component++) {
            long position = position(slabNumber, component);
            if (boundaryNumbers[component] != 0) {
                kept.add(trees, component, boundaryNumbers[trees.parent[component]]);
                components[kept.count] = component;
            } else if (trees.parent[component] == component
                    && filter.keeps(trees.sizes[component], trees.flags[component], position)) {
                complete.add(trees.sizes[component], trees.flags[component], position);
            }
        }
        int atEnd = slab.sharedAtEnd();
        return new Summary(
                complete,
                kept,
                components,
                boundaryNumbersOf(1, slab.sharedAtStart()),
                boundaryNumbersOf(slab.unionFind.end - atEnd, atEnd));
    }

    private int[] boundaryNumbersOf(int firstRun, int runs) {
        int[] componentOfRun = componentOfRun();
        int[] found = new int[runs];
        for (int run = 0; run < runs; run++) {
            found[run] = boundaryNumbers[componentOfRun[firstRun + run]];
        }
        return found;
    }
}

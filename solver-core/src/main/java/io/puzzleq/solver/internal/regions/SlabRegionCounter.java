package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts regions without labelling them: it adds up the trees of all slabs, and subtracts one for each merge between slabs. */
public final class SlabRegionCounter {
    private static final int[] NONE = {};

    /** Holds the trees that reach from one slab into another. */
    private final UnionFind shared = new UnionFind();

    private int[] firstSlabStart = NONE;
    private int[] previousSlabEnd = NONE;
    private long regions;

    private SlabRegionCounter() {}

    /**
     * The result for one slab.
     *
     * @param trees how many trees it has
     * @param start the id of the tree of each run that is shared with the slab before. That id is the number of the tree's
     *     first run
     * @param end the same for the slab after. Trees that have no run in {@code start} get further ids, up to {@code idCount}
     */
    private record SlabCount(int trees, int[] start, int[] end, int idCount) {}

    private record Workspace(Slab slab, @Nullable LevialdiShrinker shrinker) {}

    public static long of(Lattice lattice, HelperThreads helpers) {
        return of(new SlabDecomposition(lattice.withSmallLayers()), helpers);
    }

    static long of(SlabDecomposition slabs, HelperThreads helpers) {
        int passes = LevialdiShrinker.worthwhilePasses(slabs.lattice);
        SlabRegionCounter count = new SlabRegionCounter();
        slabs.run(
                helpers,
                SlabDecomposition.BYTES_TO_COUNT,
                () -> new Workspace(
                        slabs.newSlab(), passes == 0 ? null : new LevialdiShrinker(slabs.lattice, slabs.thickness + 1)),
                (workspace, slabNumber) -> {
                    Slab slab = workspace.slab;
                    if (workspace.shrinker == null) {
                        slabs.read(slab, slabNumber);
                        return count(slab, 0);
                    }
                    slab.moveTo(slabNumber * slabs.thickness, slabs.thickness);
                    return count(slab, workspace.shrinker.fill(slab, passes));
                },
                count::add);
        for (int run = 0; run < count.previousSlabEnd.length; run++) {
            count.regions -= count.shared.union(count.previousSlabEnd[run], count.firstSlabStart[run]);
        }
        return count.regions;
    }

    private static SlabCount count(Slab slab, int vanished) {
        int[] trees = {vanished + slab.joinInPairs()};
        UnionFind unionFind = slab.unionFind;
        SeamContacts.find(slab, (a, b, x, y, z) -> trees[0] -= unionFind.union(a, b));
        if (slab.isWhole()) {
            return new SlabCount(trees[0], NONE, NONE, 0);
        }
        int[] start = new int[slab.sharedAtStart()];
        int[] end = new int[slab.sharedAtEnd()];
        for (int run = 0; run < start.length; run++) {
            start[run] = unionFind.find(run + 1);
        }
        for (int run = 0; run < end.length; run++) {
            end[run] = unionFind.find(unionFind.end - end.length + run);
        }
        int idCount = start.length;
        for (int run = 0; run < end.length; run++) {
            int root = end[run];
            if (root > start.length) {
                if (unionFind.parent[root] > 0) {
                    // The union-find is no longer needed, so a root's slot can hold its id, negated.
                    unionFind.parent[root] = - ++idCount;
                }
                end[run] = -unionFind.parent[root];
            }
        }
        return new SlabCount(trees[0], start, end, idCount);
    }

    private void add(SlabCount slab) {
        regions += slab.trees;
        int[] start = slab.start;
        // A tree at the start keeps the label that the slab before gave its first run. Only the others need new ones.
        int inherited = previousSlabEnd.length;
        int offset = shared.end - 1 - inherited;
        shared.add(slab.idCount - inherited);
        for (int run = 0; run < inherited; run++) {
            regions -= start[run] == run + 1 ? 1 : shared.union(previousSlabEnd[start[run] - 1], previousSlabEnd[run]);
        }
        // This is the first slab of a lattice that wraps, and the last slab will join it.
        if (start.length > inherited) {
            firstSlabStart = start;
        }
        int[] end = slab.end;
        for (int run = 0; run < end.length; run++) {
            end[run] = end[run] <= inherited ? previousSlabEnd[end[run] - 1] : end[run] + offset;
        }
        previousSlabEnd = end;
        if (shared.end > 4L * (firstSlabStart.length + end.length)) {
            dropFinishedTrees();
        }
    }

    /** Keeps only the trees that a later slab can still reach, so that memory doesn't grow with the number of layers. */
    private void dropFinishedTrees() {
        int[] newLabels = new int[shared.end];
        int kept = 0;
        for (int[] runs : List.of(firstSlabStart, previousSlabEnd)) {
            for (int run = 0; run < runs.length; run++) {
                int root = shared.find(runs[run]);
                newLabels[root] = newLabels[root] == 0 ? ++kept : newLabels[root];
                runs[run] = newLabels[root];
            }
        }
        shared.clear();
        shared.add(kept);
    }
}

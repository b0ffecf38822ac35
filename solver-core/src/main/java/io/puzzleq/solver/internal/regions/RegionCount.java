package io.puzzleq.solver.internal.regions;

import org.jspecify.annotations.Nullable;

/** Counts regions as the trees of all slabs, less the joins between slabs. */
public final class RegionCount {
    private static final int[] NONE = {};

    /** The trees that reach from one slab into another. */
    private final Forest shared = new Forest();

    private int[] firstStart = NONE;
    private int[] lastEnd = NONE;
    private int regions;

    private RegionCount() {}

    /**
     * A slab's trees, and the trees of the runs that it shares. Those at the start are named by their first run, and
     * the others count on from there, up to {@code names}.
     */
    private record Counted(int trees, int[] start, int[] end, int names) {}

    private record Workspace(Slab slab, @Nullable Shrinking shrinking) {}

    public static int of(Space space, Helpers helpers) {
        return of(new Slabs(space.withSmallLayers()), helpers);
    }

    static int of(Slabs slabs, Helpers helpers) {
        int passes = Shrinking.passesThatPay(slabs.space);
        RegionCount count = new RegionCount();
        slabs.run(
                helpers,
                () -> new Workspace(
                        slabs.newSlab(), passes == 0 ? null : new Shrinking(slabs.space, slabs.thickness + 1)),
                (workspace, number) -> {
                    Slab slab = workspace.slab;
                    if (workspace.shrinking == null) {
                        slabs.read(slab, number);
                        return count(slab, 0);
                    }
                    slab.moveTo(number * slabs.thickness, slabs.thickness);
                    return count(slab, workspace.shrinking.fill(slab, passes));
                },
                count::add);
        for (int run = 0; run < count.lastEnd.length; run++) {
            count.regions -= count.shared.union(count.lastEnd[run], count.firstStart[run]);
        }
        return count.regions;
    }

    private static Counted count(Slab slab, int vanished) {
        int[] trees = {vanished + slab.joinInPairs()};
        Forest forest = slab.forest;
        Seams.find(slab, (a, b, x, y, z) -> trees[0] -= forest.union(a, b));
        if (slab.isWhole()) {
            return new Counted(trees[0], NONE, NONE, 0);
        }
        int[] start = new int[slab.sharedAtStart()];
        int[] end = new int[slab.sharedAtEnd()];
        for (int run = 0; run < start.length; run++) {
            start[run] = forest.find(run + 1);
        }
        for (int run = 0; run < end.length; run++) {
            end[run] = forest.find(forest.end - end.length + run);
        }
        int names = start.length;
        for (int run = 0; run < end.length; run++) {
            int root = end[run];
            if (root > start.length) {
                if (forest.parent[root] > 0) {
                    forest.parent[root] = - ++names; // the forest has served, so a root can hold its name
                }
                end[run] = -forest.parent[root];
            }
        }
        return new Counted(trees[0], start, end, names);
    }

    private void add(Counted slab) {
        regions += slab.trees;
        int[] start = slab.start;
        // A tree at the start keeps the label that the slab before gave its first run. Only the others need new ones.
        int named = lastEnd.length;
        int offset = shared.end - 1 - named;
        shared.add(slab.names - named);
        for (int run = 0; run < named; run++) {
            regions -= start[run] == run + 1 ? 1 : shared.union(lastEnd[start[run] - 1], lastEnd[run]);
        }
        if (start.length > named) { // only in the first slab, which the last one joins
            firstStart = start;
        }
        int[] end = slab.end;
        for (int run = 0; run < end.length; run++) {
            end[run] = end[run] <= named ? lastEnd[end[run] - 1] : end[run] + offset;
        }
        lastEnd = end;
    }
}

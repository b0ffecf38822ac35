package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the slabs' boundary components (see {@link SlabComponents}) into regions, in one pass. After each slab it keeps only the
 * components that a later slab can still reach, and their roots. So its memory doesn't grow with the number of layers.
 */
public final class SlabJoiner {
    private static final int[] NONE = {};

    private final int slabs;
    private final RegionFilter filter;
    private final @Nullable JoinLog log;
    private final RegionStatistics statistics = new RegionStatistics();
    private final OffsetUnionFind trees = new OffsetUnionFind();
    private long[] positions = {0};
    private int[] firstSlabStart = NONE;
    private int[] previousSlabEnd = NONE;
    private int slabNumber;

    private SlabJoiner(int slabs, RegionFilter filter, @Nullable JoinLog log) {
        this.slabs = slabs;
        this.filter = filter;
        this.log = log;
    }

    public static RegionStatistics measure(Lattice lattice, RegionFilter filter, HelperThreads helpers) {
        return measure(new SlabDecomposition(lattice), filter, helpers);
    }

    static RegionStatistics measure(SlabDecomposition slabs, RegionFilter given, HelperThreads helpers) {
        RegionFilter filter = given.on(slabs.lattice);
        RegionStatistics statistics;
        if (slabs.count == 1) {
            SlabComponents whole = new SlabComponents(slabs);
            whole.find(0, true);
            statistics = whole.summary(0, filter).complete();
        } else {
            statistics = new SlabJoiner(slabs.count, filter, null).run(slabs, helpers, true);
        }
        return filter.keepsOnlyLargest() ? statistics.ofLargest() : statistics;
    }

    static void record(SlabDecomposition slabs, HelperThreads helpers, boolean measuresRegions, JoinLog log) {
        new SlabJoiner(slabs.count, RegionFilter.ALL, log).run(slabs, helpers, measuresRegions);
    }

    private RegionStatistics run(SlabDecomposition decomposition, HelperThreads helpers, boolean measuresRegions) {
        decomposition.run(
                helpers,
                SlabDecomposition.BYTES_TO_MEASURE,
                () -> new SlabComponents(decomposition),
                (components, number) -> {
                    components.find(number, measuresRegions);
                    return components.summary(number, filter);
                },
                this::add);
        return statistics;
    }

    private void add(SlabComponents.Summary slab) {
        statistics.addAll(slab.complete());
        int before = append(slab);
        for (int run = 0; run < previousSlabEnd.length; run++) {
            trees.union(previousSlabEnd[run], before + slab.start()[run], 0, 0, 0);
        }
        firstSlabStart = slabNumber == 0 ? slab.start() : firstSlabStart;
        previousSlabEnd = slab.end();
        Arrays.setAll(previousSlabEnd, run -> before + previousSlabEnd[run]);
        if (++slabNumber == slabs) {
            for (int run = 0; run < previousSlabEnd.length; run++) {
                trees.union(previousSlabEnd[run], firstSlabStart[run], 0, 0, 1);
            }
            firstSlabStart = NONE;
            previousSlabEnd = NONE;
        }
        trees.flatten();
        BitSet kept = stillReachable();
        if (log != null) {
            log.add(new JoinLog.Step(trees, kept));
        }
        keepOnly(kept);
    }

    /** Returns how many components there were before. */
    private int append(SlabComponents.Summary slab) {
        int before = trees.count;
        OffsetUnionFind boundary = slab.boundary();
        trees.reserve(before + boundary.count);
        positions = positions.length < trees.parent.length ? Arrays.copyOf(positions, trees.parent.length) : positions;
        for (int number = 1; number <= boundary.count; number++) {
            trees.add(boundary, number, before + boundary.parent[number]);
            positions[trees.count] = SlabComponents.position(slabNumber, slab.components()[number]);
        }
        return before;
    }

    private BitSet stillReachable() {
        BitSet reachable = new BitSet(trees.count + 1);
        for (int[] runs : List.of(firstSlabStart, previousSlabEnd)) {
            for (int component : runs) {
                reachable.set(component);
                reachable.set(trees.parent[component]);
            }
        }
        return reachable;
    }

    /** The components keep their order, so a root is still the first of its region. Any other root is a complete region. */
    private void keepOnly(BitSet kept) {
        int count = trees.count;
        int[] newNumbers = new int[count + 1];
        trees.count = 0;
        for (int component = 1; component <= count; component++) {
            if (kept.get(component)) {
                newNumbers[component] = trees.count + 1;
                trees.add(trees, component, newNumbers[trees.parent[component]]);
                positions[trees.count] = positions[component];
            } else if (trees.parent[component] == component
                    && filter.keeps(trees.sizes[component], trees.flags[component], positions[component])) {
                statistics.add(trees.sizes[component], trees.flags[component], positions[component]);
            }
        }
        for (int[] runs : List.of(firstSlabStart, previousSlabEnd)) {
            Arrays.setAll(runs, run -> newNumbers[runs[run]]);
        }
    }
}

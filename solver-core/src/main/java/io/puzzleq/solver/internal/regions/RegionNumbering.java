package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Goes through the slabs in order, and gives each component its region's label. A first pass has found out which components of
 * different slabs belong together, and this one finds each slab's components again.
 */
public final class RegionNumbering implements AutoCloseable {
    /** The present slab. A region's first component has the whole region's size and flags, and offsets count from it. */
    final SlabComponents components;

    /** Each component's label, or 0 if its region is dropped. */
    long[] labels = {0};

    private final int slabs;
    private final RegionFilter filter;
    private final boolean measuresRegions;
    private final JoinLog log;

    /** The labels of the components that the last step of the log has kept, from index 1. */
    private long[] carriedLabels = {0};

    private long lastLabel;
    private int slabNumber = -1;

    /** @param passes gives the same slabs for each pass */
    RegionNumbering(Supplier<SlabDecomposition> passes, RegionFilter given, HelperThreads helpers, boolean withSizes) {
        SlabDecomposition first = passes.get();
        slabs = first.count;
        filter = given.on(first.lattice);
        measuresRegions = withSizes || !filter.keepsAll();
        log = new JoinLog(first.lattice);
        try {
            if (slabs > 1) {
                SlabJoiner.record(first, helpers, measuresRegions, log);
                log.resolve();
            } else {
                log.add(new JoinLog.Step(new OffsetUnionFind(), new BitSet()));
            }
            components = new SlabComponents(passes.get());
        } catch (RuntimeException | Error e) {
            log.close();
            throw e;
        }
    }

    public static RegionNumbering of(
            Supplier<Lattice> passes, RegionFilter filter, HelperThreads helpers, boolean withSizes) {
        return new RegionNumbering(() -> new SlabDecomposition(passes.get()), filter, helpers, withSizes);
    }

    /** Moves to the next slab, and returns false after the last. */
    boolean next() {
        if (++slabNumber == slabs) {
            return false;
        }
        components.find(slabNumber, measuresRegions);
        JoinLog.Step step = log.get(slabNumber);
        OffsetUnionFind trees = components.trees;
        int carried = carriedLabels.length - 1;
        long[] stepLabels = Arrays.copyOf(carriedLabels, step.trees().count + 1);
        labels = labels.length < trees.parent.length ? new long[trees.parent.length] : labels;
        for (int component = 1; component <= trees.count; component++) {
            int root = trees.parent[component];
            int inStep = components.boundaryNumbers[root] == 0 ? 0 : carried + components.boundaryNumbers[root];
            labels[component] = root == component ? labelOfRoot(root, step.trees(), inStep, stepLabels) : labels[root];
            for (int axis = 0; inStep != 0 && axis < 3; axis++) {
                trees.offsets[3 * component + axis] += step.trees().offsets[3 * inStep + axis];
            }
            if (components.boundaryNumbers[component] != 0) {
                stepLabels[carried + components.boundaryNumbers[component]] = labels[component];
            }
        }
        carriedLabels = IntStream.concat(IntStream.of(0), step.kept().stream())
                .mapToLong(kept -> stepLabels[kept])
                .toArray();
        return true;
    }

    /** @param inStep the root's number in the step, or 0 if its region lies within the slab */
    private long labelOfRoot(int root, OffsetUnionFind step, int inStep, long[] stepLabels) {
        OffsetUnionFind trees = components.trees;
        if (inStep != 0) {
            int first = step.parent[inStep];
            if (first != inStep) {
                return stepLabels[first];
            }
            trees.sizes[root] = step.sizes[first];
            trees.flags[root] = step.flags[first];
        }
        return filter.keeps(trees.sizes[root], trees.flags[root], SlabComponents.position(slabNumber, root))
                ? ++lastLabel
                : 0;
    }

    @Override
    public void close() {
        log.close();
    }
}

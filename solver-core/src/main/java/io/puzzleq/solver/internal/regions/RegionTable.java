package io.puzzleq.solver.internal.regions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Selects the largest regions, and measures their bounding boxes and centroids on the unrolled lattice. */
public final class RegionTable {
    private final RegionIndex index;
    private final Lattice lattice;
    private final List<Entry> entries = new ArrayList<>();

    /** By label, the chosen regions that lie in several slabs. */
    private final Map<Integer, Entry> boundaryRegions = new HashMap<>();

    /** All regions larger than this are chosen, and so are the first {@link #tiesLeft} of exactly this size. */
    private int minSize = 1;

    private int tiesLeft = Integer.MAX_VALUE;

    /** One region's measurements. Its public methods take the axes of the caller of {@link Lattice#of}. */
    public static final class Entry {
        private final Lattice lattice;
        private final int label;
        private final int size;
        private final int winds;

        /** The least, the greatest and the sum of the cells' indexes, for each axis in turn. */
        private final long[] indexStatistics = {
            Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, Long.MIN_VALUE, 0
        };

        private Entry(Lattice lattice, int label, int size, int flags) {
            this.lattice = lattice;
            this.label = label;
            this.size = size;
            winds = lattice.toCallersAxes(OffsetUnionFind.woundAxes(flags));
        }

        private void add(int axis, long first, long last, int cells) {
            indexStatistics[3 * axis] = Math.min(indexStatistics[3 * axis], first);
            indexStatistics[3 * axis + 1] = Math.max(indexStatistics[3 * axis + 1], last);
            indexStatistics[3 * axis + 2] += (first + last) * cells / 2;
        }

        private int latticeAxis(int axis) {
            return Integer.numberOfTrailingZeros(lattice.toCallersAxes(1 << axis));
        }

        public int label() {
            return label;
        }

        public int size() {
            return size;
        }

        public boolean winds(int axis) {
            return (winds >> axis & 1) != 0;
        }

        public int start(int axis) {
            return Math.floorMod(indexStatistics[3 * latticeAxis(axis)], lattice.side(latticeAxis(axis)));
        }

        public int extent(int axis) {
            return (int) (indexStatistics[3 * latticeAxis(axis) + 1] - indexStatistics[3 * latticeAxis(axis)] + 1);
        }

        public double centroid(int axis) {
            return Math.floorMod(
                            indexStatistics[3 * latticeAxis(axis) + 2], (long) size * lattice.side(latticeAxis(axis)))
                    / (double) size;
        }
    }

    private RegionTable(RegionIndex index, int maxRegions) {
        this.index = index;
        lattice = index.slabs.lattice;
        int left = maxRegions;
        for (Map.Entry<Integer, Integer> size :
                index.statistics().sizes().descendingMap().entrySet()) {
            if (size.getValue() >= left) {
                minSize = size.getKey();
                tiesLeft = left;
                break;
            }
            left -= size.getValue();
        }
    }

    /** The largest regions, from the largest down, and by label among equals. */
    public static List<Entry> largest(RegionIndex index, int maxRegions) {
        RegionTable table = new RegionTable(index, maxRegions);
        SlabComponents slab = new SlabComponents(index.slabs);
        for (int slabNumber = 0; slabNumber < index.slabs.count; slabNumber++) {
            slab.find(slabNumber, true);
            table.measure(slab, table.choose(slab, slabNumber));
        }
        table.entries.sort(Comparator.comparingInt((Entry entry) -> -entry.size).thenComparingInt(Entry::label));
        return table.entries;
    }

    /**
     * Returns each component's entry, or null if its region is not chosen. It also makes each component's offset relative to
     * the root of its whole region, where it was relative to its root in the slab.
     */
    private @Nullable Entry[] choose(SlabComponents slab, int slabNumber) {
        OffsetUnionFind components = slab.trees;
        OffsetUnionFind boundary = index.boundary;
        int[] labels = index.labels(slab, slabNumber);
        @Nullable Entry[] chosen = new Entry[labels.length];
        for (int component = 1; component < labels.length; component++) {
            int boundaryNumber = index.boundaryNumberOf(slab, slabNumber, component);
            if (components.parent[component] != component) {
                chosen[component] = chosen[components.parent[component]];
            } else if (boundaryNumber == 0) {
                chosen[component] =
                        addIfLargeEnough(labels[component], components.sizes[component], components.flags[component]);
            } else if (boundary.parent[boundaryNumber] == boundaryNumber) {
                chosen[component] = boundaryRegions.computeIfAbsent(
                        labels[component],
                        label -> addIfLargeEnough(
                                label, boundary.sizes[boundaryNumber], boundary.flags[boundaryNumber]));
            } else {
                chosen[component] = boundaryRegions.get(labels[component]);
            }
            for (int axis = 0; axis < 3; axis++) {
                components.offsets[3 * component + axis] += boundary.offsets[3 * boundaryNumber + axis];
            }
        }
        return chosen;
    }

    /** Must be called in the order of the labels, which breaks ties. */
    private @Nullable Entry addIfLargeEnough(int label, int size, int flags) {
        if (size < minSize || size == minSize && tiesLeft == 0) {
            return null;
        }
        tiesLeft -= size == minSize ? 1 : 0;
        Entry entry = new Entry(lattice, label, size, flags);
        entries.add(entry);
        return entry;
    }

    private void measure(SlabComponents components, @Nullable Entry[] chosen) {
        Slab slab = components.slab;
        int[] offsets = components.trees.offsets;
        for (int word = 0; word < slab.ownLayers * lattice.layerWords(); word++) {
            int row = word / lattice.stride;
            for (long rest = slab.cells[word]; rest != 0; rest &= rest + (rest & -rest)) {
                int component = components.componentOfRun()[slab.runAt(word, rest)];
                Entry entry = chosen[component];
                if (entry != null) {
                    int from = Long.numberOfTrailingZeros(rest);
                    int cells = Long.numberOfTrailingZeros(rest + (rest & -rest)) - from;
                    long x = (long) offsets[3 * component] * lattice.cols + word % lattice.stride * 64 + from;
                    long y = (long) offsets[3 * component + 1] * lattice.rows + row % lattice.rows;
                    long z = (long) offsets[3 * component + 2] * lattice.layers + slab.firstLayer + row / lattice.rows;
                    entry.add(Lattice.X, x, x + cells - 1, cells);
                    entry.add(Lattice.Y, y, y, cells);
                    entry.add(Lattice.Z, z, z, cells);
                }
            }
        }
    }
}

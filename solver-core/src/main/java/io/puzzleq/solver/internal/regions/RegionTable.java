package io.puzzleq.solver.internal.regions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Selects the largest regions, and measures their bounding boxes and centroids on the unrolled lattice. */
public final class RegionTable {
    private final RegionNumbering numbering;
    private final Lattice lattice;
    private final List<Entry> entries = new ArrayList<>();

    /** By label, the chosen regions that lie in several slabs. */
    private final Map<Long, Entry> boundaryRegions = new HashMap<>();

    /** All regions larger than this are chosen, and so are the first {@link #tiesLeft} of exactly this size. */
    private long minSize = 1;

    private int tiesLeft = Integer.MAX_VALUE;
    private long lastLabel;

    /** One region's measurements. Its public methods take the axes of the caller of {@link Lattice#of}. */
    public static final class Entry {
        private final Lattice lattice;
        private final long label;
        private final long size;
        private final byte winds;
        private final byte spans;

        /** The least, the greatest and the sum of the cells' indexes, for each axis in turn. */
        private final long[] indexStatistics = {
            Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, Long.MIN_VALUE, 0
        };

        private Entry(Lattice lattice, long label, long size, int flags) {
            this.lattice = lattice;
            this.label = label;
            this.size = size;
            winds = (byte) lattice.toCallersAxes(OffsetUnionFind.woundAxes(flags));
            spans = (byte)
                    lattice.toCallersAxes(OffsetUnionFind.spannedAxes(flags) | (lattice.isFlat() ? 1 << Lattice.Y : 0));
        }

        private void add(int axis, long first, long last, int cells) {
            indexStatistics[3 * axis] = Math.min(indexStatistics[3 * axis], first);
            indexStatistics[3 * axis + 1] = Math.max(indexStatistics[3 * axis + 1], last);
            indexStatistics[3 * axis + 2] += (first + last) * cells / 2;
        }

        private int latticeAxis(int axis) {
            return lattice.fromCallersAxis(axis);
        }

        public long label() {
            return label;
        }

        public long size() {
            return size;
        }

        public boolean winds(int axis) {
            return (winds >> axis & 1) != 0;
        }

        public boolean spans(int axis) {
            return (spans >> axis & 1) != 0;
        }

        public int start(int axis) {
            return Math.floorMod(indexStatistics[3 * latticeAxis(axis)], lattice.side(latticeAxis(axis)));
        }

        public int extent(int axis) {
            return (int) (indexStatistics[3 * latticeAxis(axis) + 1] - indexStatistics[3 * latticeAxis(axis)] + 1);
        }

        public double centroid(int axis) {
            return Math.floorMod(indexStatistics[3 * latticeAxis(axis) + 2], size * lattice.side(latticeAxis(axis)))
                    / (double) size;
        }
    }

    private RegionTable(RegionNumbering numbering, RegionStatistics statistics, int maxRegions) {
        this.numbering = numbering;
        lattice = numbering.components.slab.lattice;
        long left = maxRegions;
        for (Map.Entry<Long, Long> size : statistics.sizes().descendingMap().entrySet()) {
            if (size.getValue() >= left) {
                minSize = size.getKey();
                tiesLeft = (int) left;
                break;
            }
            left -= size.getValue();
        }
    }

    /** The largest regions, from the largest down, and by label among equals. */
    public static List<Entry> largest(RegionNumbering numbering, RegionStatistics statistics, int maxRegions) {
        RegionTable table = new RegionTable(numbering, statistics, maxRegions);
        while (numbering.next()) {
            table.measure(numbering.components, table.choose());
        }
        table.entries.sort(
                Comparator.comparingLong((Entry entry) -> -entry.size).thenComparingLong(Entry::label));
        return table.entries;
    }

    /** Returns the entry of each component of the present slab, or null if its region is not chosen. */
    private @Nullable Entry[] choose() {
        OffsetUnionFind trees = numbering.components.trees;
        @Nullable Entry[] chosen = new Entry[trees.count + 1];
        for (int component = 1; component <= trees.count; component++) {
            long label = numbering.labels[component];
            boolean isAtBoundary = numbering.components.boundaryNumbers[component] != 0;
            if (trees.parent[component] != component) {
                chosen[component] = chosen[trees.parent[component]];
            } else if (label > lastLabel) {
                lastLabel = label;
                Entry entry = addIfLargeEnough(label, trees.sizes[component], trees.flags[component]);
                chosen[component] = entry;
                if (entry != null && isAtBoundary) {
                    boundaryRegions.put(label, entry);
                }
            } else if (isAtBoundary) {
                chosen[component] = boundaryRegions.get(label);
            }
        }
        return chosen;
    }

    /** Must be called in the order of the labels, which breaks ties. */
    private @Nullable Entry addIfLargeEnough(long label, long size, int flags) {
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

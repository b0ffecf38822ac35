package io.puzzleq.solver.internal.regions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the largest regions, and measures them on the unrolled space. */
public final class RegionTable {
    private final Atlas atlas;
    private final Space space;
    private final List<Row> rows = new ArrayList<>();

    /** By label, the chosen regions that lie in several slabs. */
    private final Map<Integer, Row> linked = new HashMap<>();

    /** All larger regions are chosen, and the first {@link #ties} of this size. */
    private int smallest = 1;

    private int ties = Integer.MAX_VALUE;

    /** One region. Axes are as the space was given. */
    public static final class Row {
        private final Space space;
        private final int label;
        private final int size;
        private final int winds;

        /** The least, the greatest and the sum of the cells' indexes, for each axis in turn. */
        private final long[] indexes = {
            Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, Long.MIN_VALUE, 0
        };

        private Row(Space space, int label, int size, int marks) {
            this.space = space;
            this.label = label;
            this.size = size;
            winds = space.asGiven(Pieces.winds(marks));
        }

        private void add(int axis, long first, long last, int cells) {
            indexes[3 * axis] = Math.min(indexes[3 * axis], first);
            indexes[3 * axis + 1] = Math.max(indexes[3 * axis + 1], last);
            indexes[3 * axis + 2] += (first + last) * cells / 2;
        }

        private int own(int axis) {
            return Integer.numberOfTrailingZeros(space.asGiven(1 << axis));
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
            return Math.floorMod(indexes[3 * own(axis)], space.side(own(axis)));
        }

        public int extent(int axis) {
            return (int) (indexes[3 * own(axis) + 1] - indexes[3 * own(axis)] + 1);
        }

        public double centroid(int axis) {
            return Math.floorMod(indexes[3 * own(axis) + 2], (long) size * space.side(own(axis))) / (double) size;
        }
    }

    private RegionTable(Atlas atlas, int most) {
        this.atlas = atlas;
        space = atlas.slabs.space;
        int left = most;
        for (Map.Entry<Integer, Integer> size :
                atlas.tally().sizes().descendingMap().entrySet()) {
            if (size.getValue() >= left) {
                smallest = size.getKey();
                ties = left;
                break;
            }
            left -= size.getValue();
        }
    }

    /** From the largest down, and by label among equals. */
    public static List<Row> largest(Atlas atlas, int most) {
        RegionTable table = new RegionTable(atlas, most);
        SlabPieces slab = new SlabPieces(atlas.slabs);
        for (int number = 0; number < atlas.slabs.count; number++) {
            slab.find(number, true);
            table.measure(slab, table.choose(slab, number));
        }
        table.rows.sort(Comparator.comparingInt((Row row) -> -row.size).thenComparingInt(Row::label));
        return table.rows;
    }

    /** Returns each piece's row, and moves its tile from the slab's reckoning to the region's. */
    private @Nullable Row[] choose(SlabPieces slab, int number) {
        Pieces pieces = slab.pieces;
        Pieces links = atlas.links;
        int[] labels = atlas.labels(slab, number);
        @Nullable Row[] chosen = new Row[labels.length];
        for (int piece = 1; piece < labels.length; piece++) {
            int link = atlas.linkOf(slab, number, piece);
            if (pieces.parent[piece] != piece) {
                chosen[piece] = chosen[pieces.parent[piece]];
            } else if (link == 0) {
                chosen[piece] = admit(labels[piece], pieces.cells[piece], pieces.marks[piece]);
            } else if (links.parent[link] == link) {
                chosen[piece] = linked.computeIfAbsent(
                        labels[piece], label -> admit(label, links.cells[link], links.marks[link]));
            } else {
                chosen[piece] = linked.get(labels[piece]);
            }
            for (int axis = 0; axis < 3; axis++) {
                pieces.tile[3 * piece + axis] += links.tile[3 * link + axis];
            }
        }
        return chosen;
    }

    /** Regions come in the order of their labels. */
    private @Nullable Row admit(int label, int size, int marks) {
        if (size < smallest || size == smallest && ties == 0) {
            return null;
        }
        ties -= size == smallest ? 1 : 0;
        Row row = new Row(space, label, size, marks);
        rows.add(row);
        return row;
    }

    private void measure(SlabPieces pieces, @Nullable Row[] chosen) {
        Slab slab = pieces.slab;
        int[] tile = pieces.pieces.tile;
        for (int word = 0; word < slab.ownLayers * space.layerWords(); word++) {
            int line = word / space.stride;
            for (long rest = slab.cells[word]; rest != 0; rest &= rest + (rest & -rest)) {
                int piece = pieces.pieceOfRun()[slab.runAt(word, rest)];
                Row row = chosen[piece];
                if (row != null) {
                    int from = Long.numberOfTrailingZeros(rest);
                    int cells = Long.numberOfTrailingZeros(rest + (rest & -rest)) - from;
                    long x = (long) tile[3 * piece] * space.cols + word % space.stride * 64 + from;
                    long y = (long) tile[3 * piece + 1] * space.rows + line % space.rows;
                    long z = (long) tile[3 * piece + 2] * space.layers + slab.firstLayer + line / space.rows;
                    row.add(Space.X, x, x + cells - 1, cells);
                    row.add(Space.Y, y, y, cells);
                    row.add(Space.Z, z, z, cells);
                }
            }
        }
    }
}

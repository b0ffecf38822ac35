package io.puzzleq.solver.internal.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game's quiet patterns, in clusters that share no cell and so can be searched apart. Holes make many small ones. */
final class Kernel {
    private static final int MAX_LISTED_WORDS = 1 << 11;

    /** @param patterns over these cells alone, in reduced form */
    record Cluster(int[] cells, Echelon patterns) {}

    final int patterns;
    final double size;

    /** The largest first. Their order and their rows' order make the shares, so neither may change. */
    final List<Cluster> clusters;

    /** If they are few: for each cluster, its every quiet pattern over all cells, one after another. */
    final long @Nullable [][] listed;

    private final Digits digits;

    Kernel(Digits digits, int cells, List<long[]> spanning) {
        this.digits = digits;
        Echelon all = Echelon.of(digits, spanning, work -> {}).reduced(work -> {});
        patterns = all.rows().size();
        size = all.size();
        clusters = cluster(all, cells);
        int words = digits.words(cells);
        boolean few = clusters.stream()
                                .mapToDouble(cluster -> cluster.patterns.size())
                                .sum()
                        * words
                <= MAX_LISTED_WORDS;
        listed = few ? clusters.stream().map(cluster -> list(cluster, words)).toArray(long[][]::new) : null;
    }

    private long[] list(Cluster cluster, int words) {
        long[] sums = new long[(int) cluster.patterns.size() * words];
        int filled = words;
        for (Echelon.Row row : cluster.patterns.rows()) {
            long[] pattern = new long[words];
            digits.replace(pattern, cluster.cells, row.vector());
            for (int at = filled; at < filled * row.order(); at++) {
                sums[at] = digits.add(sums[at - filled], pattern[at % words]);
            }
            filled *= row.order();
        }
        return sums;
    }

    private List<Cluster> cluster(Echelon all, int cells) {
        record Group(BitSet cells, List<Echelon.Row> rows) {}
        List<Group> groups = new ArrayList<>();
        for (Echelon.Row row : all.rows()) {
            Group joined = new Group(new BitSet(), new ArrayList<>(List.of(row)));
            IntStream.range(row.place(), cells)
                    .filter(cell -> digits.get(row.vector(), cell) != 0)
                    .forEach(joined.cells::set);
            for (Iterator<Group> others = groups.iterator(); others.hasNext(); ) {
                Group other = others.next();
                if (other.cells.intersects(joined.cells)) {
                    joined.cells.or(other.cells);
                    joined.rows.addAll(other.rows);
                    others.remove();
                }
            }
            groups.add(joined);
        }
        return groups.stream()
                .map(group -> {
                    int[] places = group.cells.stream().toArray();
                    return new Cluster(
                            places,
                            new Echelon(
                                    digits,
                                    group.rows.stream()
                                            .sorted(Comparator.comparingInt(Echelon.Row::place))
                                            .map(row -> new Echelon.Row(
                                                    digits.select(row.vector(), places),
                                                    Arrays.binarySearch(places, row.place()),
                                                    row.pivot(),
                                                    row.order()))
                                            .toList()));
                })
                .sorted(Comparator.<Cluster>comparingDouble(cluster -> -cluster.patterns.size())
                        .thenComparingInt(cluster -> cluster.cells[0]))
                .toList();
    }

    double nanos() {
        return listed != null
                ? Stream.of(listed).mapToInt(list -> list.length).sum()
                : clusters.stream()
                        .mapToDouble(cluster -> 20.0 * cluster.cells.length + ClusterSearch.nanosForAll(cluster))
                        .sum();
    }
}

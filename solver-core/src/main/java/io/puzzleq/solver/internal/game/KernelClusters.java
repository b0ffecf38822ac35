package io.puzzleq.solver.internal.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game's quiet patterns, split into clusters that share no cell and so can be searched separately. Holes make many small
 * clusters.
 */
final class KernelClusters {
    private static final int MAX_LISTED_WORDS = 1 << 11;

    /** Some cells, and the quiet patterns that lie on them. The patterns have a digit for these cells only, and are reduced. */
    record Cluster(int[] cells, HowellForm patterns) {}

    final int patterns;
    final double size;

    /** The clusters, largest first. Parts are defined by the order of the clusters and of their rows, so neither may change. */
    final List<Cluster> clusters;

    /**
     * For each cluster, all its quiet patterns one after another, with a digit for every cell. It is null if they are too
     * many.
     */
    final long @Nullable [][] listedPatterns;

    private final PackedDigits digits;

    KernelClusters(PackedDigits digits, int cells, List<long[]> spanning, LongConsumer spend) {
        this.digits = digits;
        HowellForm all = HowellForm.of(digits, spanning, spend).reduced(spend);
        patterns = all.rows().size();
        size = all.size();
        clusters = cluster(all, cells);
        int words = digits.words(cells);
        boolean fitsInLists = clusters.stream()
                                .mapToDouble(cluster -> cluster.patterns.size())
                                .sum()
                        * words
                <= MAX_LISTED_WORDS;
        listedPatterns = fitsInLists
                ? clusters.stream().map(cluster -> list(cluster, words)).toArray(long[][]::new)
                : null;
    }

    private long[] list(Cluster cluster, int words) {
        long[] sums = new long[(int) cluster.patterns.size() * words];
        int filled = words;
        for (HowellForm.Row row : cluster.patterns.rows()) {
            long[] pattern = new long[words];
            digits.replace(pattern, cluster.cells, row.vector());
            for (int at = filled; at < filled * row.order(); at++) {
                sums[at] = digits.add(sums[at - filled], pattern[at % words]);
            }
            filled *= row.order();
        }
        return sums;
    }

    private List<Cluster> cluster(HowellForm all, int cells) {
        record Group(BitSet cells, List<HowellForm.Row> rows) {}
        List<Group> groups = new ArrayList<>();
        for (HowellForm.Row row : all.rows()) {
            Group joined = new Group(new BitSet(), new ArrayList<>(List.of(row)));
            IntStream.range(row.position(), cells)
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
                    int[] positions = group.cells.stream().toArray();
                    return new Cluster(
                            positions,
                            new HowellForm(
                                    digits,
                                    group.rows.stream()
                                            .sorted(Comparator.comparingInt(HowellForm.Row::position))
                                            .map(row -> new HowellForm.Row(
                                                    digits.select(row.vector(), positions),
                                                    Arrays.binarySearch(positions, row.position()),
                                                    row.pivot(),
                                                    row.order()))
                                            .toList()));
                })
                .sorted(Comparator.<Cluster>comparingDouble(cluster -> -cluster.patterns.size())
                        .thenComparingInt(cluster -> cluster.cells[0]))
                .toList();
    }

    double searchNanos() {
        return listedPatterns != null
                ? Stream.of(listedPatterns).mapToInt(list -> list.length).sum()
                : clusters.stream()
                        .mapToDouble(cluster -> 20.0 * cluster.cells.length + ClusterSearch.nanosForAll(cluster))
                        .sum();
    }
}

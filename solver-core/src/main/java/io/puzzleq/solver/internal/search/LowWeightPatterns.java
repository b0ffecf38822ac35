package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The lightest press patterns of one class of cells, in buckets by weight. A pattern is a choice of up to 32 bits. */
final class LowWeightPatterns {
    /** An int, in buckets that grow by half. */
    static final int BYTES_PER_PATTERN = 6;

    /** From here on a scan takes long enough to be worth a sample first. */
    private static final int MIN_RANK_FOR_SAMPLING = 28;

    private static final int SAMPLES = 1 << 13;

    /** Patterns of one weight, rising as unsigned numbers. */
    static final class Bucket {
        final int weight;
        int[] patterns = new int[4];
        int size;

        Bucket(int weight) {
            this.weight = weight;
        }

        void add(int pattern, SearchBudget budget) {
            if (size == patterns.length) {
                budget.resizeLists((long) Integer.BYTES * (size / 2));
                patterns = Arrays.copyOf(patterns, size + size / 2);
            }
            patterns[size++] = pattern;
        }
    }

    /** By rising weight. Empty if the lightest patterns alone are too many. */
    final List<Bucket> buckets;

    private final TreeMap<Integer, Bucket> byWeight = new TreeMap<>();

    /** Spares most patterns the search of the tree. */
    private final @Nullable Bucket[] recent = new Bucket[256];

    private final int capacity;
    private int size;
    private int ceiling;

    /** @param images a pattern is left out if one of these maps it to a lesser one */
    LowWeightPatterns(CellGroups cells, int rank, AffineMap[] images, int capacity, SearchBudget budget) {
        this.capacity = capacity / (images.length + 1);
        ceiling = rank < MIN_RANK_FOR_SAMPLING ? Grid.MAX_CELLS : sampledCeiling(cells, rank, capacity, budget);
        WalshHadamardScan.scan(
                cells, rank, ceiling, pattern -> isLeastOfItsImages(pattern, images), budget, (pattern, weight) -> {
                    budget.spend(32);
                    return add((int) pattern, weight, budget);
                });
        buckets = List.copyOf(byWeight.values());
    }

    /**
     * A weight that, by a sample, well over {@code capacity} patterns stay under. The list then ends as it would have
     * with no ceiling, but grows with the scan rather than filling at once with patterns that it drops later.
     */
    static int sampledCeiling(CellGroups cells, int rank, int capacity, SearchBudget budget) {
        long[] choices = new SplittableRandom(0).longs(SAMPLES, 0, 1L << rank).toArray();
        int[] weights = new int[SAMPLES];
        Arrays.fill(weights, cells.baseWeight);
        cells.forEach((signature, delta) -> {
            for (int i = 0; i < SAMPLES; i++) {
                weights[i] += delta * (Long.bitCount(signature & choices[i]) & 1);
            }
            budget.spend(SAMPLES);
        });
        Arrays.sort(weights);
        long place = (2L * capacity * SAMPLES >> rank) + 32;
        return place < SAMPLES ? weights[(int) place] : Grid.MAX_CELLS;
    }

    private static boolean isLeastOfItsImages(long pattern, AffineMap[] images) {
        for (AffineMap image : images) {
            if (image.apply((int) pattern) < pattern) {
                return false;
            }
        }
        return true;
    }

    private int add(int pattern, int weight, SearchBudget budget) {
        Bucket bucket = recent[weight % recent.length];
        if (bucket == null || bucket.weight != weight) {
            bucket = byWeight.computeIfAbsent(weight, Bucket::new);
            recent[weight % recent.length] = bucket;
        }
        bucket.add(pattern, budget);
        if (++size > capacity) {
            Bucket heaviest = byWeight.pollLastEntry().getValue();
            size -= heaviest.size;
            recent[heaviest.weight % recent.length] = null;
            budget.resizeLists((long) -Integer.BYTES * heaviest.patterns.length);
            ceiling = heaviest.weight - 1;
        }
        return ceiling;
    }

    /** No pattern is lighter than this. */
    int minWeight() {
        return buckets.isEmpty() ? minUnlistedWeight() : buckets.get(0).weight;
    }

    /** Every pattern lighter than this is listed. */
    int minUnlistedWeight() {
        return ceiling + 1;
    }
}

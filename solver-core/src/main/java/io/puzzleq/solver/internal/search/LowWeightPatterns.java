package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lists the lowest-weight patterns of one parity class, in buckets by weight. A pattern is a choice of up to 32 bits, in the
 * class's own coordinates.
 */
final class LowWeightPatterns {
    /** A pattern is an int, and a bucket's array grows by half. */
    static final int BYTES_PER_PATTERN = 6;

    /** From this rank on, a scan is long enough that it pays to estimate its ceiling from a sample first. */
    private static final int MIN_RANK_FOR_SAMPLING = 28;

    private static final int SAMPLES = 1 << 13;

    /** The patterns of one weight, in rising order as unsigned numbers. */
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

    /** The buckets by rising weight. There are none if the patterns of the lowest weight alone exceed the capacity. */
    final List<Bucket> buckets;

    private final TreeMap<Integer, Bucket> byWeight = new TreeMap<>();

    /** A cache of buckets by weight, which saves most patterns a look-up in the tree. */
    private final @Nullable Bucket[] recent = new Bucket[256];

    private final int capacity;
    private int size;
    private int ceiling;

    /** @param images the symmetries' maps. A pattern is left out if one of them maps it to a smaller pattern */
    LowWeightPatterns(CellGroups cells, int rank, AffineMap[] images, int capacity, SearchBudget budget) {
        this.capacity = capacity / (images.length + 1);
        ceiling = rank < MIN_RANK_FOR_SAMPLING ? Grid.MAX_CELLS : sampledCeiling(cells, rank, capacity, budget);
        WalshHadamardScan.scan(
                cells,
                rank,
                ceiling,
                pattern -> isLeastOfItsImages(pattern, images),
                new ScanPosition(),
                budget,
                (pattern, weight) -> {
                    budget.spend(32);
                    return add((int) pattern, weight, budget);
                });
        buckets = List.copyOf(byWeight.values());
    }

    /**
     * Estimates from a sample a weight that well over {@code capacity} patterns stay under. With that ceiling the list ends
     * up the same as with none. But its memory grows with the scan, where it would otherwise fill at once with patterns to
     * drop later.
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

    /** No pattern weighs less than this. */
    int minWeight() {
        return buckets.isEmpty() ? minUnlistedWeight() : buckets.get(0).weight;
    }

    /** Every pattern that weighs less than this is listed. */
    int minUnlistedWeight() {
        return ceiling + 1;
    }
}

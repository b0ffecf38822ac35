package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The lightest press patterns of one class of cells, in buckets by weight. A pattern is a choice of up to 32 bits. */
final class PatternList {
    /** An int, in buckets that grow by half. */
    static final int BYTES_PER_PATTERN = 6;

    /** From here on a scan takes long enough to be worth a sample first. */
    private static final int SAMPLED_RANK = 28;

    private static final int SAMPLES = 1 << 13;

    /** Patterns of one weight, rising as unsigned numbers. */
    static final class Bucket {
        final int weight;
        int[] patterns = new int[4];
        int size;

        Bucket(int weight) {
            this.weight = weight;
        }

        void add(int pattern, Allowance allowance) {
            if (size == patterns.length) {
                allowance.resizeLists((long) Integer.BYTES * (size / 2));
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
    PatternList(CellGroups cells, int rank, PatternMap[] images, int capacity, Allowance allowance) {
        this.capacity = capacity / (images.length + 1);
        ceiling = rank < SAMPLED_RANK ? Grid.MAX_CELLS : generousCeiling(cells, rank, capacity, allowance);
        Spectrum.scan(cells, rank, ceiling, pattern -> isLeast(pattern, images), allowance, (pattern, weight) -> {
            allowance.spend(32);
            return add((int) pattern, weight, allowance);
        });
        buckets = List.copyOf(byWeight.values());
    }

    /**
     * A weight that, by a sample, well over {@code capacity} patterns stay under. The list then ends as it would have
     * with no ceiling, but grows with the scan rather than filling at once with patterns that it drops later.
     */
    static int generousCeiling(CellGroups cells, int rank, int capacity, Allowance allowance) {
        long[] choices = new SplittableRandom(0).longs(SAMPLES, 0, 1L << rank).toArray();
        int[] weights = new int[SAMPLES];
        Arrays.fill(weights, cells.baseWeight);
        cells.forEach((signature, surplus) -> {
            for (int i = 0; i < SAMPLES; i++) {
                weights[i] += surplus * (Long.bitCount(signature & choices[i]) & 1);
            }
            allowance.spend(SAMPLES);
        });
        Arrays.sort(weights);
        long place = (2L * capacity * SAMPLES >> rank) + 32;
        return place < SAMPLES ? weights[(int) place] : Grid.MAX_CELLS;
    }

    private static boolean isLeast(long pattern, PatternMap[] images) {
        for (PatternMap image : images) {
            if (image.apply((int) pattern) < pattern) {
                return false;
            }
        }
        return true;
    }

    private int add(int pattern, int weight, Allowance allowance) {
        Bucket bucket = recent[weight % recent.length];
        if (bucket == null || bucket.weight != weight) {
            bucket = byWeight.computeIfAbsent(weight, Bucket::new);
            recent[weight % recent.length] = bucket;
        }
        bucket.add(pattern, allowance);
        if (++size > capacity) {
            Bucket heaviest = byWeight.pollLastEntry().getValue();
            size -= heaviest.size;
            recent[heaviest.weight % recent.length] = null;
            allowance.resizeLists((long) -Integer.BYTES * heaviest.patterns.length);
            ceiling = heaviest.weight - 1;
        }
        return ceiling;
    }

    /** No pattern is lighter than this. */
    int least() {
        return buckets.isEmpty() ? leastUnlisted() : buckets.get(0).weight;
    }

    /** Every pattern lighter than this is listed. */
    int leastUnlisted() {
        return ceiling + 1;
    }
}

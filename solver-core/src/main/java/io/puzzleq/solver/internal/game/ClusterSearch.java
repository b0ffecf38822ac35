package io.puzzleq.solver.internal.game;

import io.puzzleq.solver.internal.search.Allowance;
import io.puzzleq.solver.internal.search.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for the least sum on one cluster's cells, in steps of rising cost. */
final class ClusterSearch {
    /* In any order of the cells, the digits at the pivots fix a solution. So going through all whose pivots add up to p or
     * less meets every solution that is so light there. With t orders whose pivots share no cell, one that has not been met
     * weighs at least (p + 1) t: Brouwer and Zimmermann's bound. Random orders find without proving. Once going through all
     * solutions costs little more than the next p, that is done instead. */

    /** Up to here all are weighed in reading order, so of equal sums the least string wins. */
    private static final double ALWAYS_ALL = 1 << 20;

    private static final int MAX_FOR_THE_TRANSFORM = 62;

    /** @param cells the cluster's, in this order */
    private record Order(int[] cells, Echelon patterns) {}

    final Kernel.Cluster cluster;
    final long[] best;
    private final Digits digits;
    private final Allowance allowance;
    private final List<Order> disjoint = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0); // the same walk on every worker
    private int weight;
    private int bound;
    private int depth;

    /** Takes over the base. */
    ClusterSearch(Kernel.Cluster cluster, long[] base, Allowance allowance) {
        this.cluster = cluster;
        this.allowance = allowance;
        digits = cluster.patterns().digits();
        best = base;
        cluster.patterns().reduce(best, cluster.patterns().rows());
        weight = digits.sum(best);
    }

    int weight() {
        return weight;
    }

    int bound() {
        return Math.min(bound, weight);
    }

    static double nanosForAll(Kernel.Cluster cluster) {
        return cluster.patterns().size()
                * (suitsTheTransform(cluster)
                        ? 1
                        : 8 + cluster.patterns().digits().words(cluster.cells().length));
    }

    private static boolean suitsTheTransform(Kernel.Cluster cluster) {
        Echelon patterns = cluster.patterns();
        return patterns.digits().modulus == 2
                && patterns.size() > ALWAYS_ALL
                && patterns.rows().size() <= MAX_FOR_THE_TRANSFORM;
    }

    private double nanosForDepth() {
        int patterns = cluster.patterns().rows().size();
        double sums = 1;
        for (int chosen = 1; chosen <= depth + 1; chosen++) {
            sums = sums * (patterns + (digits.modulus == 2 ? 1 - Math.min(chosen, patterns) : chosen)) / chosen;
        }
        return Math.max(sums, (double) patterns * patterns)
                * (8 + best.length)
                * cluster.cells().length
                / Math.max(1, patterns);
    }

    boolean breaksTiesNext() {
        return cluster.patterns().size() <= ALWAYS_ALL;
    }

    private boolean takesAllNext() {
        return breaksTiesNext()
                || nanosForAll(cluster) < 16 * nanosForDepth()
                || depth >= 8 * cluster.patterns().rows().size();
    }

    double nanosForStep() {
        return takesAllNext() ? nanosForAll(cluster) : nanosForDepth();
    }

    void step() {
        if (takesAllNext()) {
            weighAll();
            bound = weight;
            return;
        }
        if (depth++ == 0) {
            findDisjointOrders();
        }
        for (int done = 0; done < disjoint.size() && bound < weight; ) {
            weighUpTo(depth, disjoint.get(done++));
            bound = Math.max(bound, (depth + 1) * done + (depth == 1 ? 0 : depth) * (disjoint.size() - done));
        }
        double patterns = cluster.patterns().rows().size();
        for (double work = nanosForDepth() / 16; work > 0 && bound < weight && !takesAllNext(); ) {
            weighUpTo(Math.min(depth, 2), inOrder(new BitSet()));
            work -= patterns * (2 * patterns * (8 + best.length) + 4.0 * cluster.cells().length);
        }
    }

    private void weighAll() {
        if (!suitsTheTransform(cluster)) {
            weighUpTo(
                    Integer.MAX_VALUE,
                    new Order(IntStream.range(0, cluster.cells().length).toArray(), cluster.patterns()));
            return;
        }
        List<Echelon.Row> rows = cluster.patterns().rows();
        long[] base = best.clone();
        long[] signatures = new long[cluster.cells().length];
        for (int row = 0; row < rows.size(); row++) {
            for (int cell = 0; cell < signatures.length; cell++) {
                signatures[cell] |= (long) digits.get(rows.get(row).vector(), cell) << row;
            }
        }
        Transform.findLighter(
                signatures, cell -> digits.get(base, cell) == 1, rows.size(), weight, allowance, choice -> {
                    System.arraycopy(base, 0, best, 0, base.length);
                    BitSet.valueOf(new long[] {choice}).stream()
                            .forEach(row -> digits.addTo(best, rows.get(row).vector(), 0));
                    weight = digits.sum(best);
                });
    }

    private void findDisjointOrders() {
        BitSet used = new BitSet();
        for (Order next = inOrder(used); ; next = inOrder(used)) {
            int[] cells = next.cells;
            int[] pivots = next.patterns.rows().stream()
                    .mapToInt(row -> cells[row.place()])
                    .toArray();
            if (IntStream.of(pivots).anyMatch(used::get)) {
                return;
            }
            IntStream.of(pivots).forEach(used::set);
            disjoint.add(next);
            allowance.requireMemory((long) disjoint.size() * (8L * best.length * pivots.length + 4L * cells.length));
        }
    }

    /** At random, with the used cells last. */
    private Order inOrder(BitSet used) {
        int[] cells = IntStream.range(0, cluster.cells().length)
                .mapToLong(cell -> (used.get(cell) ? 1L << 62 : 0) | (long) random.nextInt(1 << 30) << 32 | cell)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        List<long[]> vectors = new ArrayList<>();
        for (Echelon.Row row : cluster.patterns().rows()) {
            vectors.add(digits.select(row.vector(), cells));
            allowance.spend(4L * cells.length);
        }
        return new Order(cells, Echelon.of(digits, vectors, allowance::spend).reduced(allowance::spend));
    }

    private void weighUpTo(int pivotSum, Order order) {
        long[] start = digits.select(best, order.cells);
        order.patterns.reduce(start, order.patterns.rows());
        new Walk(order, pivotSum == Integer.MAX_VALUE).visit(start, 0, pivotSum, 0);
    }

    private final class Walk {
        private final Order order;
        private final boolean breaksTies;
        private final Echelon.Row[] rows;

        /** Adding a row leaves the other pivots' digits alone, but for those whose pivot is no unit. */
        private final List<Echelon.Row> disturbed;

        private final long[][] vectors;

        Walk(Order order, boolean breaksTies) {
            this.order = order;
            this.breaksTies = breaksTies;
            rows = order.patterns.rows().toArray(Echelon.Row[]::new);
            disturbed = Stream.of(rows).filter(row -> row.pivot() > 1).toList();
            vectors = new long[rows.length + 1][];
        }

        /** The vector's digits at the pivots from this row on are the least that they can be. */
        void visit(long[] vector, int fromRow, int budget, int level) {
            int sum = digits.sum(vector);
            if (sum < weight || sum == weight && breaksTies && Arrays.compareUnsigned(vector, best) < 0) {
                weight = sum;
                digits.replace(best, order.cells, vector);
            }
            allowance.spend(vector.length + 8);
            for (int at = fromRow; at < rows.length && budget > 0; at++) {
                if (vectors[level] == null) {
                    vectors[level] = new long[vector.length];
                }
                Echelon.Row row = rows[at];
                long[] next = vectors[level];
                System.arraycopy(vector, 0, next, 0, next.length);
                for (int times = 1; times < row.order() && times * row.pivot() <= budget; times++) {
                    digits.addTo(next, row.vector(), 0);
                    if (!disturbed.isEmpty()) {
                        order.patterns.reduce(next, after(row));
                    }
                    visit(next, at + 1, budget - times * row.pivot(), level + 1);
                }
            }
        }

        private List<Echelon.Row> after(Echelon.Row row) {
            int first = 0;
            while (first < disturbed.size() && disturbed.get(first).place() <= row.place()) {
                first++;
            }
            return disturbed.subList(first, disturbed.size());
        }
    }
}

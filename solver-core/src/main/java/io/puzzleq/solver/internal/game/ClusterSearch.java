package io.puzzleq.solver.internal.game;

import io.puzzleq.solver.internal.checkpoint.SeededRandom;
import io.puzzleq.solver.internal.checkpoint.StateCodec;
import io.puzzleq.solver.internal.search.ScanPosition;
import io.puzzleq.solver.internal.search.SearchBudget;
import io.puzzleq.solver.internal.search.WalshHadamardSearch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches for the fewest presses on one cluster's cells, in steps of rising cost. */
final class ClusterSearch {
    /* This is an information set search. Put the cells in any order, and bring the quiet patterns to Howell form. The digits
     * at the pivot cells then fix a solution, so it is cheap to enumerate all solutions whose pivot digits add up to p or
     * less. After doing that for t orders whose pivots share no cell, a solution that has not been seen has at least (p + 1)
     * t presses. That is the Brouwer-Zimmermann bound.
     *
     * Each step raises p, the depth, by one. It also tries random orders, which can find a shorter solution but prove
     * nothing. Once enumerating all solutions costs little more than the next step, that is done instead. */

    /** Up to this many solutions are all weighed, so that a tie goes to the first in lexicographic order. */
    private static final double MAX_SOLUTIONS_FOR_TIE_RULE = 1 << 20;

    private static final int MAX_TRANSFORM_PATTERNS = 62;

    /** The step that is under way. */
    private enum Step {
        NONE,
        DISJOINT_ORDERS,
        RANDOM_ORDERS,
        ALL_SOLUTIONS
    }

    /** An order of the cluster's cells, with the quiet patterns in Howell form for that order. */
    private record CellOrder(int[] cells, HowellForm patterns) {}

    final KernelClusters.Cluster cluster;
    final long[] best;
    private final PackedDigits digits;
    private final SearchBudget budget;
    private @Nullable List<CellOrder> disjointOrders;

    // The fields below and the best presses are the state that a checkpoint holds.
    private int weight;
    private int lowerBound;
    private int depth;
    private long draws;
    private Step step = Step.NONE;
    private int disjointOrdersDone;
    private double nanosForRandomOrders;

    /** For each level of an enumeration, the first addition of a row that is not done. See {@link Enumerator#visit}. */
    private int[] nextAddition;

    /** The presses to which the transform's choices are added. */
    private long[] transformBase = {};

    private final ScanPosition scan = new ScanPosition();

    /** Takes ownership of {@code base}, which is a solution's presses on the cluster's cells. */
    ClusterSearch(KernelClusters.Cluster cluster, long[] base, SearchBudget budget) {
        this.cluster = cluster;
        this.budget = budget;
        digits = cluster.patterns().digits();
        best = base;
        cluster.patterns().reduce(best, cluster.patterns().rows());
        weight = digits.sum(best);
        nextAddition = new int[cluster.patterns().rows().size() + 1];
    }

    void transferState(StateCodec codec) {
        System.arraycopy(codec.transfer(best), 0, best, 0, best.length);
        weight = codec.transfer(weight);
        lowerBound = codec.transfer(lowerBound);
        depth = codec.transfer(depth);
        draws = codec.transfer(draws);
        step = codec.transfer(step);
        disjointOrdersDone = codec.transfer(disjointOrdersDone);
        nanosForRandomOrders = codec.transfer(nanosForRandomOrders);
        nextAddition = codec.transfer(nextAddition);
        transformBase = codec.transfer(transformBase);
        scan.transfer(codec);
    }

    boolean isInMidStep() {
        return step != Step.NONE;
    }

    /** Whether another step could change the result. */
    boolean isOpen() {
        return isInMidStep() || lowerBound < weight;
    }

    OptionalDouble shareDone() {
        return scan.shareDone();
    }

    int weight() {
        return weight;
    }

    int lowerBound() {
        return Math.min(lowerBound, weight);
    }

    static double nanosForAll(KernelClusters.Cluster cluster) {
        return cluster.patterns().size()
                * (canUseTransform(cluster)
                        ? 1
                        : 8 + cluster.patterns().digits().words(cluster.cells().length));
    }

    private static boolean canUseTransform(KernelClusters.Cluster cluster) {
        HowellForm patterns = cluster.patterns();
        return patterns.digits().modulus == 2
                && patterns.size() > MAX_SOLUTIONS_FOR_TIE_RULE
                && patterns.rows().size() <= MAX_TRANSFORM_PATTERNS;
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
        return cluster.patterns().size() <= MAX_SOLUTIONS_FOR_TIE_RULE;
    }

    private boolean weighsAllNext() {
        return breaksTiesNext()
                || nanosForAll(cluster) < 16 * nanosForDepth()
                || depth >= 8 * cluster.patterns().rows().size();
    }

    /** A step that was interrupted costs nothing, so that it is the first to go on. */
    double nanosForStep() {
        if (isInMidStep()) {
            return 0;
        }
        return weighsAllNext() ? nanosForAll(cluster) : nanosForDepth();
    }

    /** Takes the next step, or the rest of one that was interrupted. */
    void step() {
        if (step == Step.NONE) {
            beginStep();
        }
        if (step == Step.ALL_SOLUTIONS) {
            weighAll();
            lowerBound = weight;
        } else {
            weighOnDisjointOrders();
            weighOnRandomOrders();
        }
        step = Step.NONE;
    }

    private void beginStep() {
        if (weighsAllNext()) {
            step = Step.ALL_SOLUTIONS;
            transformBase = best.clone();
        } else {
            step = Step.DISJOINT_ORDERS;
            depth++;
            disjointOrdersDone = 0;
            nanosForRandomOrders = nanosForDepth() / 16;
        }
    }

    private void weighOnDisjointOrders() {
        if (step != Step.DISJOINT_ORDERS) {
            return;
        }
        if (disjointOrders == null) {
            disjointOrders = findDisjointOrders();
        }
        while (disjointOrdersDone < disjointOrders.size() && lowerBound < weight) {
            weighUpTo(depth, disjointOrders.get(disjointOrdersDone));
            int done = ++disjointOrdersDone;
            lowerBound = Math.max(
                    lowerBound, (depth + 1) * done + (depth == 1 ? 0 : depth) * (disjointOrders.size() - done));
        }
        step = Step.RANDOM_ORDERS;
    }

    private void weighOnRandomOrders() {
        double patterns = cluster.patterns().rows().size();
        SeededRandom random = new SeededRandom(draws);
        while (nanosForRandomOrders > 0 && lowerBound < weight && !weighsAllNext()) {
            weighUpTo(Math.min(depth, 2), randomOrder(new BitSet(), random));
            draws = random.draws();
            nanosForRandomOrders -= patterns * (2 * patterns * (8 + best.length) + 4.0 * cluster.cells().length);
        }
    }

    private void weighAll() {
        if (!canUseTransform(cluster)) {
            weighUpTo(
                    Integer.MAX_VALUE,
                    new CellOrder(IntStream.range(0, cluster.cells().length).toArray(), cluster.patterns()));
            return;
        }
        List<HowellForm.Row> rows = cluster.patterns().rows();
        long[] base = transformBase;
        long[] signatures = new long[cluster.cells().length];
        for (int row = 0; row < rows.size(); row++) {
            for (int cell = 0; cell < signatures.length; cell++) {
                signatures[cell] |= (long) digits.get(rows.get(row).vector(), cell) << row;
            }
        }
        WalshHadamardSearch.findShorter(
                signatures, cell -> digits.get(base, cell) == 1, rows.size(), weight, scan, budget, choice -> {
                    System.arraycopy(base, 0, best, 0, base.length);
                    BitSet.valueOf(new long[] {choice}).stream()
                            .forEach(row -> digits.addTo(best, rows.get(row).vector(), 0));
                    weight = digits.sum(best);
                });
    }

    /** These orders take the first random numbers, so a resumed search finds the same ones. */
    private List<CellOrder> findDisjointOrders() {
        List<CellOrder> orders = new ArrayList<>();
        SeededRandom random = new SeededRandom(0);
        BitSet used = new BitSet();
        for (CellOrder next = randomOrder(used, random); ; next = randomOrder(used, random)) {
            int[] cells = next.cells;
            int[] pivots = next.patterns.rows().stream()
                    .mapToInt(row -> cells[row.position()])
                    .toArray();
            if (IntStream.of(pivots).anyMatch(used::get)) {
                draws = Math.max(draws, random.draws());
                return orders;
            }
            IntStream.of(pivots).forEach(used::set);
            orders.add(next);
            budget.requireMemory((long) orders.size() * (8L * best.length * pivots.length + 4L * cells.length));
        }
    }

    /** Shuffles the cells, with the used ones last so that pivots avoid them. */
    private CellOrder randomOrder(BitSet used, SeededRandom random) {
        int[] cells = IntStream.range(0, cluster.cells().length)
                .mapToLong(cell -> (used.get(cell) ? 1L << 62 : 0) | (long) random.nextInt(1 << 30) << 32 | cell)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        List<long[]> vectors = new ArrayList<>();
        for (HowellForm.Row row : cluster.patterns().rows()) {
            vectors.add(digits.select(row.vector(), cells));
            budget.spend(4L * cells.length);
        }
        return new CellOrder(
                cells, HowellForm.of(digits, vectors, budget::spend).reduced(budget::spend));
    }

    private void weighUpTo(int pivotSum, CellOrder order) {
        long[] start = digits.select(best, order.cells);
        order.patterns.reduce(start, order.patterns.rows());
        new Enumerator(order, pivotSum == Integer.MAX_VALUE).visit(start, 0, pivotSum, 0);
    }

    private final class Enumerator {
        private final CellOrder order;
        private final boolean breaksTies;
        private final HowellForm.Row[] rows;

        /** The rows whose pivot is not 1. Adding a row can change the digits at their pivots, but at no other row's. */
        private final List<HowellForm.Row> nonUnitRows;

        private final long[][] vectors;

        Enumerator(CellOrder order, boolean breaksTies) {
            this.order = order;
            this.breaksTies = breaksTies;
            rows = order.patterns.rows().toArray(HowellForm.Row[]::new);
            nonUnitRows = Stream.of(rows).filter(row -> row.pivot() > 1).toList();
            vectors = new long[rows.length + 1][];
        }

        /**
         * Weighs the vector, and all that come from adding rows from {@code fromRow} on. The vector's digits at those rows'
         * pivots must be as small as they can be. Adding a row some times has the number {@code 16 * row + times}.
         */
        void visit(long[] vector, int fromRow, int pivotSumLeft, int level) {
            int sum = digits.sum(vector);
            if (sum < weight || sum == weight && breaksTies && Arrays.compareUnsigned(vector, best) < 0) {
                weight = sum;
                digits.replace(best, order.cells, vector);
            }
            budget.spend(vector.length + 8);
            if (pivotSumLeft == 0 || fromRow == rows.length) {
                return;
            }
            int firstAddition = nextAddition[level];
            for (int at = Math.max(fromRow, firstAddition / 16); at < rows.length; at++) {
                if (vectors[level] == null) {
                    vectors[level] = new long[vector.length];
                }
                HowellForm.Row row = rows[at];
                long[] next = vectors[level];
                System.arraycopy(vector, 0, next, 0, next.length);
                for (int times = 1; times < row.order() && times * row.pivot() <= pivotSumLeft; times++) {
                    digits.addTo(next, row.vector(), 0);
                    if (!nonUnitRows.isEmpty()) {
                        order.patterns.reduce(next, nonUnitRowsAfter(row));
                    }
                    if (16 * at + times >= firstAddition) {
                        visit(next, at + 1, pivotSumLeft - times * row.pivot(), level + 1);
                        nextAddition[level] = 16 * at + times + 1;
                    }
                }
            }
            nextAddition[level] = 0;
        }

        private List<HowellForm.Row> nonUnitRowsAfter(HowellForm.Row row) {
            int first = 0;
            while (first < nonUnitRows.size() && nonUnitRows.get(first).position() <= row.position()) {
                first++;
            }
            return nonUnitRows.subList(first, nonUnitRows.size());
        }
    }
}

package io.puzzleq.solver.internal.search;

import java.util.Arrays;
import java.util.List;

/** Finds and proves the shortest solution in about 2^(nullity / 2) steps, where the board's parity classes allow it. */
final class ParitySearch {
    /* The cells fall into four classes by the parity of their row and column. A pattern is what a solution presses on one
     * class. On many boards the kernel has only about half its rank on each class, so a class has few enough patterns to
     * list by weight.
     *
     * The patterns of the even-even and odd-odd classes together fix a solution, and so do those of the other two. Each pair
     * enumerates the solutions by rising weight on its own cells, and the weight that it has reached is its frontier. A
     * solution that neither has seen weighs at least the sum of the two frontiers. The search goes on until that sum exceeds
     * the best weight. It has then seen every tie too, so the result doesn't depend on how much memory there was.
     *
     * A symmetry that preserves a pair's classes maps a solution to one with the same weight, both on the pair and in total.
     * So the first class of a pair lists only the patterns that are the smallest of their images, and each solution is
     * offered with all its images. */

    private static final int MAX_RANK = 32;

    /** Unless every class's rank is this far below the nullity, weighing all solutions is faster than listing patterns. */
    private static final int MIN_RANK_GAIN = 6;

    private final ExactSearchState state;
    private final List<SolutionCoset.SymmetryMap> images;
    private final SearchBudget budget;
    private final List<CellGroups> diagonal;
    private final List<CellGroups> mixed;

    ParitySearch(ExactSearchState state, List<SolutionCoset.SymmetryMap> images, SearchBudget budget) {
        this.images = images;
        this.state = state;
        this.budget = budget;
        diagonal = List.of(state.classes().get(0), state.classes().get(3));
        mixed = List.of(state.classes().get(1), state.classes().get(2));
    }

    static boolean appliesTo(ExactSearchState state) {
        List<CellGroups> classes = state.classes();
        return classes.size() == 4
                && largestRank(state) <= Math.min(MAX_RANK, state.dimension() - MIN_RANK_GAIN)
                && ParityClassPair.jointRank(classes.get(0), classes.get(3)) == state.dimension()
                && ParityClassPair.jointRank(classes.get(1), classes.get(2)) == state.dimension();
    }

    static int largestRank(ExactSearchState state) {
        return state.classes().stream()
                .mapToInt(cells -> WordBasis.spanning(cells).rank())
                .max()
                .orElseThrow();
    }

    /** The memory for the first lists, and for one retry with longer ones. */
    static long memoryBytes(int rank) {
        return 4L * LowWeightPatterns.BYTES_PER_PATTERN * 4 * firstCapacity(Math.min(rank, MAX_RANK)) + (8 << 20);
    }

    /** On random boards a proof reaches about one pattern in 400. */
    private static long firstCapacity(int rank) {
        return Math.max(1 << 12, (1L << rank) / 256);
    }

    void run() {
        ParityClassPair diagonalPair = new ParityClassPair(diagonal.get(0), diagonal.get(1));
        ParityClassPair mixedPair = new ParityClassPair(mixed.get(0), mixed.get(1));
        // Each group can take a few bits in each row of two affine maps.
        long maps = 1024L * state.classes().stream().mapToInt(CellGroups::size).sum();
        budget.requireMemory(maps);
        long maxCapacity = Math.min(1 << 28, (budget.memoryBytes() - maps) / (4 * LowWeightPatterns.BYTES_PER_PATTERN));
        ExactSearchPosition position = state.position;
        position.listCapacity = Math.max(
                position.listCapacity, firstCapacity(Math.max(diagonalPair.first.rank(), diagonalPair.second.rank())));
        while (!enumerate(diagonalPair, mixedPair, (int) Math.min(maxCapacity, position.listCapacity))
                && position.listCapacity < maxCapacity) {
            position.listCapacity *= 4;
        }
        budget.dropLists();
    }

    /** Returns false if the lists were too short for a proof. */
    private boolean enumerate(ParityClassPair diagonalPair, ParityClassPair mixedPair, int capacity) {
        budget.dropLists();
        budget.beginTables();
        List<LowWeightPatterns> diagonalLists = lists(diagonalPair, 0, capacity);
        List<LowWeightPatterns> mixedLists = lists(mixedPair, 1, capacity);
        budget.finishTables();
        ClassPairEnumerator a = new ClassPairEnumerator(
                state,
                images,
                diagonalPair,
                diagonalLists,
                mixed,
                mixedLists.get(1).minWeight(),
                state.position.diagonal,
                budget);
        ClassPairEnumerator b = new ClassPairEnumerator(
                state,
                images,
                mixedPair,
                mixedLists,
                diagonal,
                diagonalLists.get(1).minWeight(),
                state.position.mixed,
                budget);
        while (true) {
            int bound = a.frontier() + b.frontier();
            state.raiseLowerBound(bound);
            if (bound > state.shortestWeight()) {
                return true;
            }
            if (!a.canAdvance() && !b.canAdvance()) {
                return false;
            }
            (a.canAdvance() && (a.work() <= b.work() || !b.canAdvance()) ? a : b).advance();
        }
    }

    private List<LowWeightPatterns> lists(ParityClassPair pair, int firstClass, int capacity) {
        AffineMap[] maps = images.stream()
                .filter(image -> image.symmetry().preservesClass(firstClass, state.algebra()))
                .map(image -> onPatterns(image, pair.first))
                .toArray(AffineMap[]::new);
        return List.of(
                new LowWeightPatterns(pair.first.cells(), pair.first.rank(), maps, capacity, budget),
                new LowWeightPatterns(pair.second.cells(), pair.second.rank(), new AffineMap[0], capacity, budget));
    }

    private static AffineMap onPatterns(SolutionCoset.SymmetryMap image, ParityClassPair.Member member) {
        return new AffineMap(
                new long[] {member.pattern(image.offset())},
                Arrays.stream(member.choiceOfBit())
                        .mapToObj(choice -> new long[] {member.pattern(image.apply(choice) ^ image.offset())})
                        .toList());
    }
}

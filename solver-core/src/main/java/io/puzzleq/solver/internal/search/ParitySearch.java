package io.puzzleq.solver.internal.search;

import java.util.Arrays;
import java.util.List;

/** Proves the lightest solution in about 2^(nullity / 2) steps, where the board's parity classes allow it. */
final class ParitySearch {
    /* Sort the cells into four classes by the parity of row and column. On many shapes the kernel has only about half
     * its rank on each class, so each class's patterns can be listed by weight. The even-even and odd-odd classes
     * together fix a solution, as do the other two. Walk both pairs by rising weight: a solution that neither walk has
     * met weighs at least the sum of their frontiers. Going on until that sum exceeds the best meets every tie too, so
     * the result doesn't depend on how much memory there was.
     *
     * A symmetry that keeps a pair's classes maps a solution to one that weighs the same on the pair, and in all. So a
     * walk lists only those patterns of its first class that are the least of their images, and offers each solution that
     * it meets with all its images. */

    private static final int MAX_RANK = 32;

    /** Below this gain in rank over weighing all solutions, the lists cost more than they save. */
    private static final int MIN_RANK_GAIN = 6;

    private final Coset coset;
    private final List<Solutions.Image> images;
    private final Allowance allowance;
    private final List<CellGroups> diagonal;
    private final List<CellGroups> mixed;

    ParitySearch(Coset coset, List<Solutions.Image> images, Allowance allowance) {
        this.images = images;
        this.coset = coset;
        this.allowance = allowance;
        diagonal = List.of(coset.classes().get(0), coset.classes().get(3));
        mixed = List.of(coset.classes().get(1), coset.classes().get(2));
    }

    static boolean suits(Coset coset) {
        List<CellGroups> classes = coset.classes();
        return classes.size() == 4
                && largestRank(coset) <= Math.min(MAX_RANK, coset.nullity() - MIN_RANK_GAIN)
                && ClassPair.jointRank(classes.get(0), classes.get(3)) == coset.nullity()
                && ClassPair.jointRank(classes.get(1), classes.get(2)) == coset.nullity();
    }

    static int largestRank(Coset coset) {
        return coset.classes().stream()
                .mapToInt(cells -> Basis.spanning(cells).rank())
                .max()
                .orElseThrow();
    }

    /** Enough for the first lists and for one round of longer ones. */
    static long memoryBytes(int rank) {
        return 4L * PatternList.BYTES_PER_PATTERN * 4 * firstCapacity(Math.min(rank, MAX_RANK)) + (8 << 20);
    }

    /** On random boards a proof reaches about one pattern in 400. */
    private static long firstCapacity(int rank) {
        return Math.max(1 << 12, (1L << rank) / 256);
    }

    void run() {
        ClassPair one = new ClassPair(diagonal.get(0), diagonal.get(1));
        ClassPair other = new ClassPair(mixed.get(0), mixed.get(1));
        // Each group can take a few bits in each row of two pattern maps.
        long maps = 1024L * coset.classes().stream().mapToInt(CellGroups::size).sum();
        allowance.requireMemory(maps);
        long most = Math.min(1 << 28, (allowance.memoryBytes() - maps) / (4 * PatternList.BYTES_PER_PATTERN));
        long capacity = Math.min(most, firstCapacity(Math.max(one.first.rank(), one.second.rank())));
        while (!walk(one, other, (int) capacity) && capacity < most) {
            capacity = Math.min(most, 4 * capacity);
        }
    }

    /** Returns false if the lists were too short for a proof. */
    private boolean walk(ClassPair one, ClassPair other, int capacity) {
        allowance.dropLists();
        List<PatternList> oneLists = lists(one, 0, capacity);
        List<PatternList> otherLists = lists(other, 1, capacity);
        PairWalk a = new PairWalk(
                coset, images, one, oneLists, mixed, otherLists.get(1).least(), allowance);
        PairWalk b = new PairWalk(
                coset, images, other, otherLists, diagonal, oneLists.get(1).least(), allowance);
        while (true) {
            int bound = a.frontier() + b.frontier();
            coset.prove(bound);
            if (bound > coset.lightestWeight()) {
                return true;
            }
            if (!a.canAdvance() && !b.canAdvance()) {
                return false;
            }
            (a.canAdvance() && (a.work() <= b.work() || !b.canAdvance()) ? a : b).advance();
        }
    }

    private List<PatternList> lists(ClassPair pair, int firstClass, int capacity) {
        PatternMap[] maps = images.stream()
                .filter(image -> image.symmetry().keepsClass(firstClass, coset.shape()))
                .map(image -> onPatterns(image, pair.first))
                .toArray(PatternMap[]::new);
        return List.of(
                new PatternList(pair.first.cells(), pair.first.rank(), maps, capacity, allowance),
                new PatternList(pair.second.cells(), pair.second.rank(), new PatternMap[0], capacity, allowance));
    }

    private static PatternMap onPatterns(Solutions.Image image, ClassPair.Member member) {
        return new PatternMap(
                new long[] {member.pattern(image.offset())},
                Arrays.stream(member.choiceOfBit())
                        .mapToObj(choice -> new long[] {member.pattern(image.of(choice) ^ image.offset())})
                        .toList());
    }
}

package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import java.time.Duration;
import java.util.List;

/** Chooses and runs the methods that search for the shortest of a board's 2^nullity solutions. */
public final class FewestPressesSearch {
    /* A small coset is weighed in full by WalshHadamardScan. A large one goes through up to three stages.
     * InformationSetSearch settles a board that has a sparse solution. SymmetricSolutionSearch then finds a short solution
     * to start from. Last comes an exact search: ParitySearch where it applies, and otherwise WalshHadamardScan. A choice
     * must fit in a long, so above 64 dimensions there is no exact search, and InformationSetSearch runs until a limit is
     * reached. */

    /** Up to this nullity all solutions are weighed, so that a tie goes to the first in lexicographic order. */
    private static final int MAX_NULLITY_FOR_TIE_RULE = 20;

    /** This value must not change, because symmetries decide which solutions belong to which part. */
    private static final int MAX_NULLITY_WITHOUT_SYMMETRY = 20;

    /**
     * At least this many word operations, a few milliseconds' worth, go to looking for a sparse solution before an exact
     * search.
     */
    private static final long MIN_SPARSE_SEARCH_WORK = 1 << 22;

    /**
     * Using the board's symmetry takes some milliseconds, which only pays in a search that is estimated to take longer than
     * this.
     */
    private static final double MIN_NANOS_FOR_SYMMETRY = 2e8;

    private static final double PARITY_NANOS_PER_PATTERN = 50;

    private static final double TRANSFORM_NANOS_PER_SOLUTION = 1;

    private static final double YEAR_IN_NANOS = 365 * 86_400e9;

    private FewestPressesSearch() {}

    /** Searches one part. The lower bound holds for that part only, and the solution may belong to another part. */
    public static BestSolution search(
            BoardAlgebra algebra, BitMatrix lights, BitMatrix anySolution, int part, int parts, SearchBudget budget) {
        BestSolution best = new BestSolution(anySolution);
        best.raiseLowerBound(
                algebra.nullity() == 0
                        ? best.weight()
                        : (lights.count() + 4) / 5); // a press toggles at most five lights
        if (algebra.nullity() == 0) {
            return best;
        }
        try {
            SolutionCoset all = SolutionCoset.all(algebra, anySolution);
            List<Symmetry> symmetries =
                    algebra.nullity() > MAX_NULLITY_WITHOUT_SYMMETRY ? Symmetry.of(algebra, lights) : List.of();
            SolutionCoset inPart = parts == 1 ? all : all.part(part, parts, symmetries, budget);
            if (inPart.dimension() <= MAX_NULLITY_FOR_TIE_RULE) {
                findAndProveShortest(inPart, List.of(), best, budget);
            } else {
                searchLargeCoset(
                        all,
                        inPart,
                        symmetries,
                        (double) estimate(algebra).time().toNanos() / parts,
                        best,
                        budget);
            }
        } catch (SearchBudget.ExhaustedException stopped) {
            // The best solution so far works, and its bound is proven, at every moment.
        }
        return best;
    }

    /** The longer the exact search is estimated to take, in {@code nanos}, the more work goes to the stages before it. */
    private static void searchLargeCoset(
            SolutionCoset all,
            SolutionCoset inPart,
            List<Symmetry> symmetries,
            double nanos,
            BestSolution best,
            SearchBudget budget) {
        boolean exact = inPart.dimension() <= Long.SIZE;
        long work = (long) Math.max(MIN_SPARSE_SEARCH_WORK, Math.min(64 * MIN_SPARSE_SEARCH_WORK, nanos / 100));
        InformationSetSearch sets = null;
        if (!exact
                || InformationSetSearch.setUpWork(all.algebra()) < work
                        && InformationSetSearch.memoryBytes(all.algebra()) <= budget.memoryBytes()) {
            sets = new InformationSetSearch(inPart, best, budget);
            sets.search(work);
        }
        if (!best.isProven() && nanos > MIN_NANOS_FOR_SYMMETRY) {
            SymmetricSolutionSearch.search(all, symmetries, exact ? MIN_NANOS_FOR_SYMMETRY : 1e10, best, budget);
        }
        if (sets != null && nanos > 2 * budget.timeLimitNanos()) {
            sets.deepen(budget.timeLimitNanos() / 4);
        }
        if (exact && !best.isProven()) {
            findAndProveShortest(
                    inPart,
                    nanos > MIN_NANOS_FOR_SYMMETRY ? inPart.symmetryMaps(symmetries, budget) : List.of(),
                    best,
                    budget);
        } else if (sets != null) {
            sets.search(Long.MAX_VALUE);
        }
    }

    private static void findAndProveShortest(
            SolutionCoset inPart, List<SolutionCoset.SymmetryMap> images, BestSolution best, SearchBudget budget) {
        ExactSearchState state =
                new ExactSearchState(inPart, best.weight(), inPart.dimension() > MAX_NULLITY_FOR_TIE_RULE, budget);
        try {
            searchExactly(state, images, budget);
        } finally {
            state.offerShortestTo(best);
            best.raiseLowerBound(state.lowerBound());
        }
    }

    static void searchExactly(ExactSearchState state, List<SolutionCoset.SymmetryMap> images, SearchBudget budget) {
        if (ParitySearch.appliesTo(state)) {
            new ParitySearch(state, images, budget).run();
        } else {
            weighAll(state, budget);
        }
    }

    static double exactNanos(ExactSearchState state) {
        return ParitySearch.appliesTo(state)
                ? PARITY_NANOS_PER_PATTERN * Math.pow(2, ParitySearch.largestRank(state))
                : TRANSFORM_NANOS_PER_SOLUTION * Math.pow(2, state.dimension());
    }

    static void weighAll(ExactSearchState state, SearchBudget budget) {
        WalshHadamardScan.scan(
                state.allCells(),
                state.dimension(),
                state.shortestWeight(),
                choice -> true,
                budget,
                (choice, weight) -> {
                    state.offer(choice, weight);
                    return state.shortestWeight();
                });
        state.raiseLowerBound(state.shortestWeight());
    }

    public static SearchCost estimate(BoardAlgebra algebra) {
        int nullity = algebra.nullity();
        double cells = (double) algebra.height() * algebra.width();
        double nanos = 50 + cells / 4 + 5.0 * algebra.height();
        long memory = 0;
        if (nullity > Long.SIZE) {
            nanos = YEAR_IN_NANOS;
            memory = InformationSetSearch.memoryBytes(algebra);
        } else if (nullity > 0) {
            nanos += 5 * cells;
            memory = (long) (CellGroups.BYTES_PER_GROUP * 4 * Math.min(cells, Math.pow(2, Math.min(nullity, 22))));
            if (nullity > MAX_NULLITY_FOR_TIE_RULE && hasHalfRankClasses(algebra)) {
                nanos += 1e7 + PARITY_NANOS_PER_PATTERN * Math.pow(2, nullity / 2.0);
                memory += ParitySearch.memoryBytes(nullity / 2 + 1);
            } else {
                nanos += (nullity > MAX_NULLITY_FOR_TIE_RULE ? TRANSFORM_NANOS_PER_SOLUTION : 2) * Math.pow(2, nullity);
            }
        }
        return new SearchCost(Duration.ofNanos((long) Math.min(nanos, YEAR_IN_NANOS)), memory);
    }

    /** Guesses whether {@link ParitySearch} applies, for the estimate only. The search itself computes the ranks. */
    private static boolean hasHalfRankClasses(BoardAlgebra algebra) {
        return algebra.height() % 2 == (algebra.wrapsVertically() ? 0 : 1)
                && algebra.width() % 2 == (algebra.wrapsHorizontally() ? 0 : 1);
    }
}

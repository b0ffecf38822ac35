package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import java.time.Duration;
import java.util.List;

/** Chooses the methods that look for the lightest of a board's 2^nullity solutions. See docs/methods.md. */
public final class FewestPressesSearch {
    /** Up to here all solutions are weighed at once, so the tie rule holds. */
    private static final int MAX_NULLITY_FOR_TIE_RULE = 20;

    /** Symmetries shape the shares, so another value would be another scheme of sharing. */
    private static final int MAX_NULLITY_WITHOUT_SYMMETRY = 20;

    /** Word operations spent on looking for a sparse solution before an exact search: a few milliseconds' worth. */
    private static final long MIN_SPARSE_SEARCH_WORK = 1 << 22;

    /** A search of this length is worth the milliseconds that using the board's symmetry takes. */
    private static final double MIN_NANOS_FOR_SYMMETRY = 2e8;

    /** For each pattern of a class, and for each solution. */
    private static final double PARITY_NANOS_PER_PATTERN = 50;

    private static final double TRANSFORM_NANOS_PER_SOLUTION = 1;

    private static final double YEAR_IN_NANOS = 365 * 86_400e9;

    private FewestPressesSearch() {}

    /** The bound that comes back holds for the one share, but the presses may lie in another. */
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
            // The incumbent is a working solution with a proven bound at every moment.
        }
        return best;
    }

    /** The longer the exact search would take, the more it is worth to try to get round it, or to give it a start. */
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
                : TRANSFORM_NANOS_PER_SOLUTION * Math.pow(2, state.nullity());
    }

    static void weighAll(ExactSearchState state, SearchBudget budget) {
        WalshHadamardScan.scan(
                state.allCells(), state.nullity(), state.shortestWeight(), choice -> true, budget, (choice, weight) -> {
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

    /** A forecast only: the search itself computes the ranks. */
    private static boolean hasHalfRankClasses(BoardAlgebra algebra) {
        return algebra.height() % 2 == (algebra.wrapsVertically() ? 0 : 1)
                && algebra.width() % 2 == (algebra.wrapsHorizontally() ? 0 : 1);
    }
}

package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.SearchCost;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import java.time.Duration;

/** Forecasts the time and memory of {@link FewestPressesSearch}. */
public final class SearchEstimate {
    private static final double PARITY_NANOS_PER_PATTERN = 50;
    private static final double TRANSFORM_NANOS_PER_SOLUTION = 1;
    private static final double YEAR_IN_NANOS = 365 * 86_400e9;

    private SearchEstimate() {}

    static double exactNanos(ExactSearchState state) {
        return ParitySearch.appliesTo(state)
                ? PARITY_NANOS_PER_PATTERN * Math.pow(2, ParitySearch.largestRank(state))
                : TRANSFORM_NANOS_PER_SOLUTION * Math.pow(2, state.dimension());
    }

    public static SearchCost of(BoardAlgebra algebra) {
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
            if (nullity > FewestPressesSearch.MAX_NULLITY_FOR_TIE_RULE && hasHalfRankClasses(algebra)) {
                nanos += 1e7 + PARITY_NANOS_PER_PATTERN * Math.pow(2, nullity / 2.0);
                memory += ParitySearch.memoryBytes(nullity / 2 + 1);
            } else {
                nanos += (nullity > FewestPressesSearch.MAX_NULLITY_FOR_TIE_RULE ? TRANSFORM_NANOS_PER_SOLUTION : 2)
                        * Math.pow(2, nullity);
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

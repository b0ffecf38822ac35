package io.puzzleq.solver.internal.search;

import java.util.ArrayList;
import java.util.List;

/** Finds a short first solution of a symmetric board among its symmetric solutions, which are far fewer. It proves nothing. */
final class SymmetricSolutionSearch {
    private SymmetricSolutionSearch() {}

    /**
     * Searches the solutions that each pair of symmetries leaves unchanged, and then those of each single symmetry.
     *
     * @param maxNanos any of these searches that is estimated to take longer is skipped
     */
    static void search(
            SolutionCoset all, List<Symmetry> symmetries, double maxNanos, BestSolution best, SearchBudget budget) {
        List<List<Symmetry>> subsets = new ArrayList<>();
        for (int i = 0; i < symmetries.size(); i++) {
            for (int j = i + 1; j < symmetries.size(); j++) {
                subsets.add(List.of(symmetries.get(i), symmetries.get(j)));
            }
        }
        symmetries.forEach(symmetry -> subsets.add(List.of(symmetry)));
        for (List<Symmetry> subset : subsets) {
            SolutionCoset symmetric = all.invariantUnder(subset, budget);
            if (symmetric != null && symmetric.dimension() <= Long.SIZE) {
                ExactSearchState state = new ExactSearchState(symmetric, best.weight() - 1, true, budget);
                if (FewestPressesSearch.exactNanos(state) <= maxNanos) {
                    try {
                        FewestPressesSearch.searchExactly(state, List.of(), budget);
                    } finally {
                        state.offerShortestTo(best);
                    }
                }
            }
        }
    }
}

package io.puzzleq.solver.internal.search;

import java.util.ArrayList;
import java.util.List;

/** Finds a good first solution of a symmetric board, among its far fewer symmetric ones. It proves nothing. */
final class SymmetricSolutions {
    private SymmetricSolutions() {}

    /** @param maxNanos for each sort of symmetry, by its estimate */
    static void search(Solutions all, List<Symmetry> symmetries, double maxNanos, Incumbent best, Allowance allowance) {
        List<List<Symmetry>> sorts = new ArrayList<>();
        for (int i = 0; i < symmetries.size(); i++) {
            for (int j = i + 1; j < symmetries.size(); j++) {
                sorts.add(List.of(symmetries.get(i), symmetries.get(j)));
            }
        }
        symmetries.forEach(symmetry -> sorts.add(List.of(symmetry)));
        for (List<Symmetry> sort : sorts) {
            Solutions few = all.keptBy(sort, allowance);
            if (few != null && few.dimension() <= Long.SIZE) {
                Coset coset = new Coset(few, best.weight() - 1, true, allowance);
                if (FewestPresses.exactNanos(coset) <= maxNanos) {
                    try {
                        FewestPresses.searchExactly(coset, List.of(), allowance);
                    } finally {
                        coset.offerLightestTo(best);
                    }
                }
            }
        }
    }
}

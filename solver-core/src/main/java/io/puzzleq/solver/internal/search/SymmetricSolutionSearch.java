package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.checkpoint.StateCodec;
import java.util.ArrayList;
import java.util.List;

/** Finds a short first solution of a symmetric board among its symmetric solutions, which are far fewer. It proves nothing. */
final class SymmetricSolutionSearch {
    private int cosetsDone;

    /**
     * Searches the solutions that each pair of symmetries leaves unchanged, and then those of each single symmetry.
     *
     * @param maxNanos any of these searches that is estimated to take longer is skipped
     */
    void search(
            SolutionCoset all,
            List<Symmetry> symmetries,
            double maxNanos,
            ExactSearchRunner runner,
            SearchBudget budget) {
        List<List<Symmetry>> subsets = new ArrayList<>();
        for (int i = 0; i < symmetries.size(); i++) {
            for (int j = i + 1; j < symmetries.size(); j++) {
                subsets.add(List.of(symmetries.get(i), symmetries.get(j)));
            }
        }
        symmetries.forEach(symmetry -> subsets.add(List.of(symmetry)));
        for (; cosetsDone < subsets.size(); cosetsDone++) {
            SolutionCoset symmetric = all.invariantUnder(subsets.get(cosetsDone), budget);
            if (symmetric != null && symmetric.dimension() <= Long.SIZE) {
                runner.improve(symmetric, maxNanos);
            }
        }
    }

    void transferState(StateCodec codec) {
        cosetsDone = codec.transfer(cosetsDone);
    }
}

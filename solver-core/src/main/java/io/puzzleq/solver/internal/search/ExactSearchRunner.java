package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.chase.RowPair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one exact search at a time. Its findings reach the best solution only when it ends, so ask here until then. */
final class ExactSearchRunner {
    private final BestSolution best;
    private final SearchBudget budget;
    private ExactSearchPosition position = new ExactSearchPosition();
    private @Nullable ExactSearchState running;
    private boolean provesBound;

    ExactSearchRunner(BestSolution best, SearchBudget budget) {
        this.best = best;
        this.budget = budget;
    }

    /** Searches all solutions of a part. */
    void prove(SolutionCoset inPart, boolean byParity, List<SolutionCoset.SymmetryMap> images) {
        provesBound = true;
        run(new ExactSearchState(inPart, best.weight(), byParity, position, budget), images);
    }

    /** Looks for a shorter solution among some, unless that is estimated to take longer than this. It proves nothing. */
    void improve(SolutionCoset some, double maxNanos) {
        ExactSearchState state = new ExactSearchState(some, best.weight() - 1, true, position, budget);
        if (SearchEstimate.exactNanos(state) <= maxNanos) {
            run(state, List.of());
        }
        position = new ExactSearchPosition();
    }

    private void run(ExactSearchState state, List<SolutionCoset.SymmetryMap> images) {
        running = state;
        try {
            searchExactly(state, images, budget);
        } finally {
            state.offerShortestTo(best);
            best.raiseLowerBound(lowerBound());
            running = null;
        }
    }

    static void searchExactly(ExactSearchState state, List<SolutionCoset.SymmetryMap> images, SearchBudget budget) {
        if (ParitySearch.appliesTo(state)) {
            new ParitySearch(state, images, budget).run();
        } else {
            weighAll(state, budget);
        }
    }

    static void weighAll(ExactSearchState state, SearchBudget budget) {
        WalshHadamardScan.scan(
                state.allCells(),
                state.dimension(),
                state.shortestWeight(),
                choice -> true,
                state.position.scan,
                budget,
                (choice, weight) -> {
                    state.offer(choice, weight);
                    return state.shortestWeight();
                });
        state.raiseLowerBound(state.shortestWeight());
    }

    ExactSearchPosition position() {
        return position;
    }

    /** The start rows of the running search's shortest solution, or null. */
    @Nullable
    RowPair shortestStartRows() {
        return running == null ? null : running.shortestStartRows();
    }

    int presses() {
        return running != null && position.found ? running.shortestWeight() : best.weight();
    }

    int lowerBound() {
        int ofRunning = running != null && provesBound ? running.lowerBound() : 0;
        return Math.min(presses(), Math.max(best.lowerBound(), ofRunning));
    }
}

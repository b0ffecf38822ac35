package io.puzzleq.solver;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.util.function.BooleanSupplier;

/**
 * A cancel check that also carries a search's helper threads. They can't be a component of {@link SearchLimits}, because a
 * new component would break users' record patterns.
 */
record CancelCheckWithHelpers(BooleanSupplier cancelled, HelperThreads helpers) implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
        return cancelled.getAsBoolean();
    }
}

package io.puzzleq.solver;

import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** Carries a search's helpers inside {@link SearchLimits}, where a further component would break record patterns. */
record CancelCheckWithHelpers(BooleanSupplier cancelled, Executor executor, int helpers) implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
        return cancelled.getAsBoolean();
    }
}

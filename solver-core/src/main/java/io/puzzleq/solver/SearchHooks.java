package io.puzzleq.solver;

import io.puzzleq.solver.internal.parallel.HelperThreads;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A cancel check that also carries a search's helper threads and its monitor. They can't be components of {@link
 * SearchLimits}, because a new component would break users' record patterns.
 */
record SearchHooks(
        BooleanSupplier cancelled,
        HelperThreads helpers,
        @Nullable SearchMonitor monitor) implements BooleanSupplier {
    static SearchHooks of(BooleanSupplier cancelled) {
        return cancelled instanceof SearchHooks hooks ? hooks : new SearchHooks(cancelled, HelperThreads.NONE, null);
    }

    @Override
    public boolean getAsBoolean() {
        return cancelled.getAsBoolean();
    }
}

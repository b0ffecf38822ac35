package io.puzzleq.solver.internal.regions;

import java.util.concurrent.Executor;

/** The threads that one call may borrow. */
public record Helpers(Executor executor, int most) {
    public static final Helpers NONE = new Helpers(Runnable::run, 0);
}

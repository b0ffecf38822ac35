package io.puzzleq.solver.internal.parallel;

import java.util.concurrent.Executor;

/** The threads that one call may borrow. */
public record HelperThreads(Executor executor, int maxThreads) {
    public static final HelperThreads NONE = new HelperThreads(Runnable::run, 0);
}

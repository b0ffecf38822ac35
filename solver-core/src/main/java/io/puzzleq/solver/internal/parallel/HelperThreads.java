package io.puzzleq.solver.internal.parallel;

import java.util.concurrent.Executor;

/** The threads that one call may use besides its own: up to {@code maxThreads} tasks at a time on the executor. */
public record HelperThreads(Executor executor, int maxThreads) {
    public static final HelperThreads NONE = new HelperThreads(Runnable::run, 0);
}

package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.SearchLimits;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** The time and memory that one search may still use. Belongs to the searching thread. */
public final class Allowance {
    /** About a millisecond's work. Searches that do less never read the clock, so tiny ones always finish. */
    private static final long WORK_BETWEEN_CHECKS = 1 << 20;

    private static final Duration FOREVER = Duration.ofDays(36_500);

    /** Tables of up to this size are always allowed, and larger ones are told of in steps of it. */
    private static final long STEP_BYTES = 1 << 20;

    private final SearchLimits limits;
    private final Team team;
    private final LongConsumer onGrowth;
    private long deadline;
    private long workSinceCheck;
    private long fixedBytes;
    private long listBytes;
    private long toldBytes = STEP_BYTES;

    /** Unwinds a search whose time or memory has run out, or that was cancelled. */
    public static final class ExhaustedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        ExhaustedException() {
            super(null, null, false, false);
        }
    }

    public Allowance(SearchLimits limits, Team team, LongConsumer onGrowth) {
        this.team = team;
        this.limits = limits;
        this.onGrowth = onGrowth;
        deadline = System.nanoTime() + (limits.time().compareTo(FOREVER) < 0 ? limits.time() : FOREVER).toNanos();
    }

    /** Accounts for about this many word operations. */
    public void spend(long work) {
        workSinceCheck += work;
        if (workSinceCheck >= WORK_BETWEEN_CHECKS) {
            workSinceCheck = 0;
            if (System.nanoTime() - deadline >= 0 || limits.cancelled().getAsBoolean()) {
                throw new ExhaustedException();
            }
        }
    }

    /** Does the tasks with any helpers, and hands on their outcomes in order, on this thread. */
    <T> void inOrder(long tasks, Team.Task<T> task, Consumer<T> taker) {
        team.run(tasks, this, task, taker);
    }

    /** The whole limit, however much of it is left. */
    double timeLimitNanos() {
        return limits.time().toSeconds() * 1e9 + limits.time().toNanosPart();
    }

    long memoryBytes() {
        return Math.max(limits.memoryBytes(), STEP_BYTES);
    }

    public void requireMemory(long bytes) {
        if (bytes > memoryBytes()) {
            throw new ExhaustedException();
        }
        fixedBytes = Math.max(fixedBytes, bytes);
        tellOfGrowth();
    }

    /** The pattern lists are about to grow by this much, or have shrunk. */
    void resizeLists(long bytes) {
        listBytes += bytes;
        tellOfGrowth();
    }

    void dropLists() {
        listBytes = 0;
    }

    private void tellOfGrowth() {
        if (fixedBytes + listBytes > toldBytes) {
            toldBytes = fixedBytes + listBytes + STEP_BYTES;
            long start = System.nanoTime();
            onGrowth.accept(toldBytes);
            deadline += System.nanoTime() - start; // or an answer's quality would depend on its neighbours
        }
    }
}

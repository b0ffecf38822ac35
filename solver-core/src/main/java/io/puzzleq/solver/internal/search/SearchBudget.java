package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.SearchMonitor;
import io.puzzleq.solver.internal.checkpoint.Checkpoint;
import io.puzzleq.solver.internal.checkpoint.Checkpointer;
import io.puzzleq.solver.internal.checkpoint.ResumableSearch;
import io.puzzleq.solver.internal.parallel.HelperThreads;
import io.puzzleq.solver.internal.parallel.OrderedTaskRunner;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The time and memory that one search may still use. It also saves the search when its monitor asks. Only the searching
 * thread may call it.
 */
public final class SearchBudget {
    /** This is about a millisecond's work. A search that does less never checks its deadline, so tiny ones always finish. */
    private static final long WORK_BETWEEN_CHECKS = 1 << 20;

    private static final Duration FOREVER = Duration.ofDays(36_500);

    /** Tables of up to this size are always allowed, and growth beyond it is reported in steps of this size. */
    private static final long STEP_BYTES = 1 << 20;

    private final SearchLimits limits;
    private final OrderedTaskRunner taskRunner;
    private final LongConsumer onGrowth;
    private final LongSupplier nanoClock;
    private final @Nullable SearchMonitor monitor;
    private final long limitNanos;
    private @Nullable Checkpointer checkpointer;

    /** When the search would have started, had it never stopped or waited. */
    private long startedAt;

    // The time used when the present tables were begun, and when they were finished.
    private long tablesBegunAt;
    private long tablesFinishedAt;

    private long workSinceCheck;
    private long fixedBytes;
    private long listBytes;
    private long reportedBytes = STEP_BYTES;

    /** Unwinds a search whose time or memory has run out, or that was cancelled. */
    public static final class ExhaustedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        ExhaustedException() {
            super(null, null, false, false);
        }
    }

    /** @param nanoClock reads like {@link System#nanoTime}, and helper threads call it too */
    public SearchBudget(
            SearchLimits limits,
            HelperThreads helpers,
            @Nullable SearchMonitor monitor,
            LongConsumer onGrowth,
            LongSupplier nanoClock) {
        this.monitor = monitor;
        this.limits = limits;
        this.onGrowth = onGrowth;
        this.nanoClock = nanoClock;
        taskRunner = new OrderedTaskRunner(helpers, nanoClock);
        limitNanos = (limits.time().compareTo(FOREVER) < 0 ? limits.time() : FOREVER).toNanos();
        startedAt = nanoClock.getAsLong();
    }

    /**
     * Restores the search from its monitor's checkpoint, if there is one, and saves it from now on.
     *
     * @param refundsTables whether the time for tables that must now be built again is given back
     */
    public void resume(ResumableSearch search, boolean refundsTables) {
        checkpointer = monitor == null ? null : new Checkpointer(search, monitor);
        Checkpoint saved = checkpointer == null ? null : checkpointer.restore();
        if (saved != null) {
            startedAt -= saved.usedNanos() - (refundsTables ? saved.tableNanos() : 0);
        }
    }

    private long usedNanos() {
        return nanoClock.getAsLong() - startedAt;
    }

    /** Notes the start of work on tables that a checkpoint doesn't hold. They replace any earlier ones. */
    void beginTables() {
        tablesBegunAt = usedNanos();
        tablesFinishedAt = Long.MAX_VALUE;
    }

    void finishTables() {
        tablesFinishedAt = usedNanos();
    }

    /**
     * Accounts for about this many word operations. Throws {@link ExhaustedException} if time is up or the search is
     * cancelled.
     */
    public void spend(long work) {
        workSinceCheck += work;
        if (workSinceCheck >= WORK_BETWEEN_CHECKS) {
            workSinceCheck = 0;
            check();
        }
    }

    private void check() {
        long used = usedNanos();
        boolean timeIsUp = used >= limitNanos;
        boolean cancelled = !timeIsUp && limits.cancelled().getAsBoolean();
        // The check may have held the search, so that another could use its core.
        startedAt += usedNanos() - used;
        if (checkpointer != null && !timeIsUp && (cancelled || checkpointer.isReportWanted())) {
            checkpointer.report(used, Math.min(used, tablesFinishedAt) - tablesBegunAt);
        }
        if (timeIsUp || cancelled) {
            // A search winds up by skipping its remaining work, so its later states must not be saved.
            checkpointer = null;
            throw new ExhaustedException();
        }
    }

    /** Runs the tasks with any helpers, and passes their results to the consumer in order, on this thread. */
    <T> void runInOrder(long tasks, OrderedTaskRunner.Task<T> task, Consumer<T> consumer) {
        taskRunner.run(tasks, this::spend, task, consumer);
    }

    /** The whole time limit, not what is left of it. */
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
        reportGrowth();
    }

    /** Records that the pattern lists are about to grow by this many bytes, or have shrunk if it is negative. */
    void resizeLists(long bytes) {
        listBytes += bytes;
        reportGrowth();
    }

    void dropLists() {
        listBytes = 0;
        tablesFinishedAt = tablesBegunAt;
    }

    private void reportGrowth() {
        if (fixedBytes + listBytes > reportedBytes) {
            reportedBytes = fixedBytes + listBytes + STEP_BYTES;
            long start = nanoClock.getAsLong();
            onGrowth.accept(reportedBytes);
            // Waiting for memory does not count as search time. Otherwise an answer's quality would depend on other
            // searches.
            startedAt += nanoClock.getAsLong() - start;
        }
    }
}

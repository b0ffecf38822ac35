package io.puzzleq.worker.lane;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Decides which queue a lane works on next, and which gives way to which. The levels of priority share the time by their
 * weights, so that none starves, and the queues of one level share that level's time evenly. It is plain state for one thread.
 */
public final class QueueScheduler {
    /** The express queue has a level of its own, so that small batches pass even the long searches of high ones. */
    public enum Level {
        EXPRESS(64),
        HIGH(64),
        NORMAL(4),
        LOW(1);

        private final int weight;

        Level(int weight) {
            this.weight = weight;
        }

        public static Level of(int queue, Priority priority) {
            return queue == TopicNames.EXPRESS ? EXPRESS : valueOf(priority.name());
        }

        /** Turns time on a thread into time of the normal level, in which the levels are compared. */
        private long scaled(long nanos) {
            return nanos * NORMAL.weight / weight;
        }
    }

    /** What to do when a job waits for memory that another job holds or is ahead of it for. */
    public enum MemoryVerdict {
        KEEP_WAITING,
        STOP_THE_OTHER,
        STOP_THE_WAITER
    }

    /** A level takes a thread from another once it is this far behind, so that threads don't change hands all the time. */
    private static final long MIN_LEAD_NANOS = 100_000_000;

    /**
     * A search that has had to give up its memory must build its tables again, so short turns would get it nowhere. Its level
     * then waits until it is owed a turn of this length.
     */
    private static final long LONG_TURN_NANOS = 20_000_000_000L;

    private static final List<Level> LEVELS = List.of(Level.values());

    private final TimeSource time;
    private final IntFunction<Level> levelOfQueue;
    private final Level[] levels;
    private final FairShareScheduler betweenLevels = new FairShareScheduler(LEVELS.size());
    private final Map<Level, FairShareScheduler> withinLevels = new EnumMap<>(Level.class);
    private final Set<Level> awaitingLongTurn = EnumSet.noneOf(Level.class);
    private final Set<Level> inLongTurn = EnumSet.noneOf(Level.class);
    private long chargedAt;

    /** @param levelOfQueue gives a queue's present level, by its place in the lane's list */
    public QueueScheduler(int queues, IntFunction<Level> levelOfQueue, TimeSource time) {
        this.levelOfQueue = levelOfQueue;
        this.time = time;
        levels = new Level[queues];
        Arrays.setAll(levels, levelOfQueue);
        LEVELS.forEach(level -> withinLevels.put(level, new FairShareScheduler(queues)));
        chargedAt = time.nanos();
    }

    private FairShareScheduler within(Level level) {
        return requireNonNull(withinLevels.get(level));
    }

    public void charge(int queue, long nanos) {
        betweenLevels.charge(levels[queue].ordinal(), levels[queue].scaled(nanos));
        within(levels[queue]).charge(queue, nanos);
    }

    /** Charges each queue for its threads, for the time since the last call. */
    public void chargeThreads(IntUnaryOperator threadsOfQueue) {
        long now = time.nanos();
        for (int queue = 0; queue < levels.length; queue++) {
            charge(queue, (now - chargedAt) * threadsOfQueue.applyAsInt(queue));
        }
        chargedAt = now;
    }

    /** Takes up changes of priority, and keeps queues with nothing waiting from saving up credit. Call it before each choice. */
    public void settle(IntPredicate hasWaitingWork) {
        Arrays.setAll(levels, levelOfQueue);
        Set<Level> waiting = levelsOf(hasWaitingWork);
        betweenLevels.settle(level -> waiting.contains(LEVELS.get(level)) || inLongTurn.contains(LEVELS.get(level)));
        for (Level level : LEVELS) {
            within(level).settle(queue -> levels[queue] == level && hasWaitingWork.test(queue));
            if (awaitingLongTurn.contains(level) || inLongTurn.contains(level)) {
                updateLongTurn(level, waiting);
            }
        }
    }

    private void updateLongTurn(Level level, Set<Level> waiting) {
        long owed = waiting.stream()
                        .filter(other -> other != level)
                        .mapToLong(this::used)
                        .min()
                        .orElse(used(level))
                - used(level);
        if (awaitingLongTurn.contains(level) && owed >= level.scaled(LONG_TURN_NANOS)) {
            awaitingLongTurn.remove(level);
            inLongTurn.add(level);
        } else if (owed <= 0) {
            inLongTurn.remove(level);
        }
    }

    private Set<Level> levelsOf(IntPredicate queues) {
        Set<Level> found = EnumSet.noneOf(Level.class);
        for (int queue = 0; queue < levels.length; queue++) {
            if (queues.test(queue)) {
                found.add(levels[queue]);
            }
        }
        return found;
    }

    private long used(Level level) {
        return betweenLevels.usedNanos(level.ordinal());
    }

    /** The level with the lowest rank goes first. */
    private long rank(Level level) {
        return used(level) + (awaitingLongTurn.contains(level) ? level.scaled(LONG_TURN_NANOS) : 0);
    }

    /**
     * Returns the queue that gets the next thread, or -1 if none can start anything. Within a level, held jobs go on before
     * new ones start, so that they don't pile up with their memory.
     *
     * @param reservedNanos time that a queue's running jobs are about to use
     */
    public int next(IntPredicate hasHeldJob, IntPredicate canStartJob, IntToLongFunction reservedNanos) {
        Level level = levelsOf(hasHeldJob.or(canStartJob)).stream()
                .min(Comparator.comparingLong(this::rank))
                .orElse(null);
        if (level == null) {
            return -1;
        }
        int held = within(level).next(queue -> levels[queue] == level && hasHeldJob.test(queue), reservedNanos);
        return held >= 0
                ? held
                : within(level).next(queue -> levels[queue] == level && canStartJob.test(queue), reservedNanos);
    }

    /** Returns the queue that must give a thread to this one, or -1. The queues of one level never interrupt each other. */
    public int queueThatGivesWayTo(int queue, IntPredicate hasThread) {
        return IntStream.range(0, levels.length)
                .filter(other -> hasThread.test(other) && outranks(queue, other))
                .boxed()
                .max(inOrderOfTurn())
                .orElse(-1);
    }

    /** Whether a queue that has nothing fetched yet is both more urgent than the other, and owed time before it. */
    public boolean isWorthWaitingFor(int queue, int other) {
        return levels[queue].weight > levels[other].weight && rank(levels[queue]) < rank(levels[other]);
    }

    private boolean outranks(int queue, int other) {
        return rank(levels[queue]) + MIN_LEAD_NANOS < rank(levels[other]);
    }

    public Comparator<Integer> inOrderOfTurn() {
        return Comparator.<Integer>comparingLong(queue -> rank(levels[queue]))
                .thenComparingLong(queue -> within(levels[queue]).usedNanos(queue));
    }

    /** A job that is stopped goes on later from its checkpoint. If it is the less urgent one, its level gets long turns. */
    public MemoryVerdict onMemoryWait(int waiter, int other, boolean otherIsHeld) {
        Level ofWaiter = levels[waiter];
        Level ofOther = levels[other];
        if (!otherIsHeld && !outranks(waiter, other)) {
            return MemoryVerdict.KEEP_WAITING;
        }
        if (ofWaiter.weight >= ofOther.weight || inLongTurn.contains(ofWaiter)) {
            if (ofOther.weight < ofWaiter.weight) {
                awaitingLongTurn.add(ofOther);
            }
            return MemoryVerdict.STOP_THE_OTHER;
        }
        awaitingLongTurn.add(ofWaiter);
        return otherIsHeld ? MemoryVerdict.STOP_THE_WAITER : MemoryVerdict.KEEP_WAITING;
    }

    /** How many of the threads the queue would get, rounded up, if it had work beside the queues that have some now. */
    public int fairThreads(int queue, IntPredicate hasWork, int threads) {
        IntPredicate isActive = hasWork.or(it -> it == queue);
        int weights =
                levelsOf(isActive).stream().mapToInt(level -> level.weight).sum();
        long ofItsLevel = IntStream.range(0, levels.length)
                .filter(it -> levels[it] == levels[queue] && isActive.test(it))
                .count();
        return (int) Math.ceil((double) threads * levels[queue].weight / weights / ofItsLevel);
    }
}

package io.puzzleq.worker.fast;

import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Lets a fast lane borrow the threads of lanes that have no work, so that even one partition can keep all threads busy.
 */
public final class FastThreadPool implements AutoCloseable {
    /** Bounds the size of the results that wait to be published in order. */
    private static final long WINDOW_BYTES = 4 << 20;

    /** @param outcomes for the first records of the window. The deadline may have cut it short */
    record Window(List<FastJobSolver.Outcome> outcomes, long threadNanos) {}

    private final LaneContext context;
    private final MemoryBudget memory;
    private final ThreadLocal<FastJobSolver> solvers;
    private final ExecutorService helpers = Executors.newCachedThreadPool(Threads.named("puzzleq-fast-helper"));
    private int busy;

    public FastThreadPool(LaneContext context, MemoryBudget memory) {
        this.context = context;
        this.memory = memory;
        solvers = ThreadLocal.withInitial(this::newSolver);
    }

    FastJobSolver newSolver() {
        return new FastJobSolver(context, memory);
    }

    /**
     * Counts a lane's own thread as busy. A lane may always use that thread, even while another has borrowed its share.
     */
    synchronized void enter() {
        busy++;
    }

    synchronized void leave(int threads) {
        busy -= threads;
    }

    public synchronized int busy() {
        return busy;
    }

    private synchronized int borrow(int most) {
        int borrowed = Math.max(0, Math.min(most, context.threads() - busy));
        busy += borrowed;
        return borrowed;
    }

    /** Tries the records in order, on the caller's share and on all idle threads. It starts none after the deadline. */
    Window solveWindow(
            List<ConsumerRecord<byte[], ByteBuffer>> records, OutputTopics to, boolean skipMemoryHeavy, long deadline)
            throws InterruptedException {
        FastJobSolver.Outcome[] outcomes = new FastJobSolver.Outcome[records.size()];
        AtomicInteger claimed = new AtomicInteger();
        AtomicLong bytes = new AtomicLong();
        Callable<Long> task = () -> {
            FastJobSolver solver = solvers.get();
            long start = context.time().nanos();
            long now = start;
            for (int i = claimed.getAndIncrement(); i < outcomes.length; i = claimed.getAndIncrement()) {
                outcomes[i] = solver.trySolve(JobRecord.of(records.get(i)), to, skipMemoryHeavy, now);
                now = context.time().nanos();
                int size = outcomes[i] instanceof FastJobSolver.Solved solved
                        ? solved.resultRecords().bytes()
                        : 0;
                if (now - deadline >= 0 || bytes.addAndGet(size) > WINDOW_BYTES) {
                    break;
                }
            }
            return now - start;
        };
        int borrowed = borrow(records.size() - 1);
        try {
            long threadNanos = 0;
            for (Future<Long> thread : helpers.invokeAll(Collections.nCopies(borrowed + 1, task))) {
                threadNanos += thread.get();
            }
            List<FastJobSolver.Outcome> done =
                    Arrays.asList(outcomes).subList(0, Math.min(claimed.get(), outcomes.length));
            return new Window(done, threadNanos);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } finally {
            leave(borrowed);
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }
}

package io.puzzleq.jobs.solve;

import io.puzzleq.jobs.Identity;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.print.ResultSink;
import io.puzzleq.jobs.read.JobReader;
import io.puzzleq.jobs.read.PendingJob;
import io.puzzleq.jobs.read.ReadAhead;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Solves a stream of jobs on several threads with no Kafka, and hands on the results in input order. */
public final class LocalSolver {
    private static final long PATIENCE_NANOS = 500_000;
    private static final long FLUSH_NANOS = 20_000_000;

    private final int threads;
    private final MemoryBudget budget = MemoryBudget.ofHeap();
    private long lastFlush = System.nanoTime();

    public LocalSolver(int threads) {
        this.threads = threads;
    }

    /** After a read error, the jobs before it still get their results, and then it is thrown. */
    public void solve(JobReader reader, ResultSink sink) throws IOException, InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "puzzleq-solver");
            thread.setDaemon(true);
            return thread;
        });
        Deque<Load> loads = new ArrayDeque<>();
        IOException readError = null;
        try (ReadAhead input = new ReadAhead(reader)) {
            boolean more = true;
            for (long index = 0; more || !loads.isEmpty(); ) {
                List<PendingJob> jobs = List.of();
                if (more && hasRoom(loads)) {
                    try {
                        List<PendingJob> taken = input.take(loads.isEmpty() ? 20 : 0);
                        more = taken != null;
                        jobs = taken == null ? jobs : taken;
                    } catch (IOException e) {
                        readError = e;
                        more = false;
                    }
                }
                if (jobs.isEmpty()) {
                    handOn(loads, sink);
                } else {
                    Load load = new Load(jobs, index);
                    index += jobs.size();
                    loads.add(load);
                    for (int i = 0; i < Math.min(threads, jobs.size()); i++) {
                        pool.execute(load);
                    }
                }
            }
        } finally {
            pool.shutdownNow();
        }
        if (readError != null) {
            throw readError;
        }
    }

    /** Enough to keep every thread busy, unless the jobs are so large that their results would fill the heap. */
    private boolean hasRoom(Deque<Load> loads) {
        return loads.size() <= threads
                && loads.stream().mapToLong(load -> load.bytes).sum() <= budget.totalBytes() / 16;
    }

    private void handOn(Deque<Load> loads, ResultSink sink) throws IOException {
        Load oldest = loads.peek();
        if (oldest != null && oldest.handOn(sink)) {
            loads.remove();
            return;
        }
        if (System.nanoTime() - lastFlush > FLUSH_NANOS) {
            sink.flush();
            lastFlush = System.nanoTime();
        }
        // Polling spares the solvers a wake-up call for each job, which would cost more than most jobs do.
        LockSupport.parkNanos(PATIENCE_NANOS);
    }

    /** Jobs that threads claim one at a time, so that slow ones spread out. */
    private final class Load implements Runnable {
        private final List<PendingJob> jobs;
        private final long firstIndex;
        private final long bytes;
        private final AtomicInteger claimed = new AtomicInteger();
        private final AtomicReferenceArray<byte @Nullable []> results;
        private int handedOn;

        Load(List<PendingJob> jobs, long firstIndex) {
            this.jobs = jobs;
            this.firstIndex = firstIndex;
            bytes = jobs.stream().mapToLong(PendingJob::bytes).sum();
            results = new AtomicReferenceArray<>(jobs.size());
        }

        @Override
        public void run() {
            ResultEncoder encoder = new ResultEncoder();
            for (int i = claimed.getAndIncrement(); i < jobs.size(); i = claimed.getAndIncrement()) {
                long index = firstIndex + i;
                Function<Result, byte[]> encode = result -> encoder.encode(result, null, index);
                try (MemoryBudget.Share share = budget.share()) {
                    results.setRelease(i, JobSolver.solve(jobs.get(i).parse(), share, () -> false, encode));
                } catch (RuntimeException | Error e) {
                    results.setRelease(i, encode.apply(Result.error(Identity.UNKNOWN, JobSolver.problemOf(e))));
                } catch (InterruptedException stopped) {
                    return;
                }
            }
        }

        /** Returns true once every result is handed on. */
        boolean handOn(ResultSink sink) throws IOException {
            for (; handedOn < jobs.size(); handedOn++) {
                byte[] result = results.getAcquire(handedOn);
                if (result == null) {
                    return false;
                }
                results.setPlain(handedOn, null);
                sink.accept(result);
            }
            return true;
        }
    }
}

package io.puzzleq.files.local;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.solve.Threads;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads jobs on its own thread, maps each on a pool, and returns the outcomes in input order. Reading pauses whenever
 * the caller falls behind. Only one thread may call it.
 */
public final class ParallelJobMapper<T> implements AutoCloseable {
    /** Threads wake each other once for this many bytes of jobs, because a wake-up costs more than most jobs do. */
    private static final int CHUNK_BYTES = 1 << 18;

    /** Maps a job to its outcome. Each instance is used by one thread. */
    public interface Mapper<T> {
        T map(PendingJob job, long index) throws InterruptedException;
    }

    private final ReadOptions options;
    private final Executor pool;
    private final int threads;
    private final long heapBytes;
    private final int capacity;
    private final Supplier<Mapper<T>> mappers;
    private final Queue<PendingJob> unstarted = new ConcurrentLinkedQueue<>();
    private final Deque<Chunk> chunks = new ArrayDeque<>();
    private final Semaphore freeCapacity;
    private final Semaphore progress = new Semaphore(0);
    private final CompletableFuture<Boolean> reading = new CompletableFuture<>();
    private final CompletableFuture<Throwable> mapperFailure = new CompletableFuture<>();
    private volatile boolean closed;
    private long startedJobs;

    /** @param heapBytes the most heap that waiting jobs may hold, not counting one job */
    public ParallelJobMapper(
            JobReader reader, Executor pool, int threads, long heapBytes, Supplier<Mapper<T>> mappers) {
        options = reader.options();
        this.pool = pool;
        this.threads = threads;
        this.heapBytes = heapBytes;
        this.mappers = mappers;
        capacity = (int) Math.min(heapBytes, 2L * (threads + 1) * CHUNK_BYTES);
        freeCapacity = new Semaphore(capacity);
        Threads.named("puzzleq-reader").newThread(() -> read(reader)).start();
    }

    /**
     * Returns the capacity that a job uses. A large job counts as one chunk, so that every thread gets a job, unless
     * the heap is too small for that.
     */
    private int weight(PendingJob job) {
        return (int) Math.max(Math.min(job.bytes(), CHUNK_BYTES), job.bytes() * capacity / heapBytes);
    }

    private void read(JobReader reader) {
        try {
            int unreservedBytes = 0;
            for (PendingJob job = reader.next(); job != null && !closed; job = closed ? null : reader.next()) {
                unstarted.add(job);
                unreservedBytes += weight(job);
                if (unreservedBytes >= CHUNK_BYTES) {
                    progress.release();
                    freeCapacity.acquire(unreservedBytes);
                    unreservedBytes = 0;
                }
            }
            reading.complete(true);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            reading.completeExceptionally(e);
        }
        progress.release();
    }

    /**
     * Waits up to the given time, and returns the outcomes that are ready. It returns null at a clean end, and must not
     * be called again. A read error is thrown once the outcomes of all earlier jobs have been returned.
     */
    public @Nullable List<T> take(long waitMillis) throws IOException, InterruptedException {
        if (progress.tryAcquire(hasEnded() || isReady() ? 0 : waitMillis, TimeUnit.MILLISECONDS)) {
            progress.drainPermits();
        }
        if (hasEnded()) {
            try {
                reading.get();
                options.noteIgnoredParameters();
                return null;
            } catch (ExecutionException e) {
                throw Threads.rethrow(e.getCause());
            }
        }
        startChunks();
        List<T> ready = new ArrayList<>();
        if (!chunks.isEmpty() && chunks.element().drainTo(ready)) {
            chunks.remove();
        }
        if (ready.isEmpty() && mapperFailure.isDone()) {
            throw Threads.rethrow(mapperFailure.join());
        }
        return ready;
    }

    /** Whether the reader has come to the end, so that only the mapping is left. */
    public boolean hasReadAll() {
        return reading.isDone();
    }

    private boolean hasEnded() {
        return reading.isDone() && unstarted.isEmpty() && chunks.isEmpty();
    }

    private boolean isReady() {
        return !chunks.isEmpty() && chunks.element().unfinished.get() == 0;
    }

    /** Stops after a chunk that is not full. Otherwise it would race the reader, and make a chunk for every job. */
    private void startChunks() {
        long bytes = CHUNK_BYTES;
        while (bytes >= CHUNK_BYTES && !unstarted.isEmpty()) {
            List<PendingJob> jobs = new ArrayList<>();
            bytes = 0;
            for (PendingJob job = unstarted.poll(); job != null; job = bytes < CHUNK_BYTES ? unstarted.poll() : null) {
                jobs.add(job);
                bytes += job.bytes();
            }
            Chunk chunk = new Chunk(jobs, startedJobs);
            startedJobs += jobs.size();
            chunks.add(chunk);
            for (int i = 0; i < Math.min(threads, jobs.size()); i++) {
                pool.execute(chunk);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        freeCapacity.release(Integer.MAX_VALUE / 2);
    }

    /** A group of jobs. Threads pick them one at a time, so that slow jobs are spread over the threads. */
    private final class Chunk implements Runnable {
        private final List<PendingJob> jobs;
        private final long firstIndex;
        private final AtomicInteger nextJob = new AtomicInteger();
        private final AtomicInteger unfinished;
        private final AtomicReferenceArray<@Nullable T> outcomes;
        private int delivered;

        Chunk(List<PendingJob> jobs, long firstIndex) {
            this.jobs = jobs;
            this.firstIndex = firstIndex;
            unfinished = new AtomicInteger(jobs.size());
            outcomes = new AtomicReferenceArray<>(jobs.size());
        }

        @Override
        public void run() {
            int finished = 0;
            try {
                Mapper<T> mapper = mappers.get();
                for (int i = nextJob.getAndIncrement(); i < jobs.size() && !closed; i = nextJob.getAndIncrement()) {
                    outcomes.setRelease(i, mapper.map(jobs.get(i), firstIndex + i));
                    finished++;
                }
            } catch (InterruptedException | RuntimeException | Error e) {
                mapperFailure.complete(e);
            }
            if (finished > 0 && unfinished.addAndGet(-finished) == 0) {
                progress.release();
            }
        }

        /** Moves finished outcomes to the list, in order. Returns true once all have been moved. */
        boolean drainTo(List<T> ready) {
            int freed = 0;
            for (; delivered < jobs.size(); delivered++) {
                T outcome = outcomes.getAcquire(delivered);
                if (outcome == null) {
                    break;
                }
                outcomes.setPlain(delivered, null);
                ready.add(outcome);
                freed += weight(jobs.get(delivered));
            }
            freeCapacity.release(freed);
            return delivered == jobs.size();
        }
    }
}

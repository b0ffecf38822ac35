package io.puzzleq.ingest.submit;

import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.Urgency;
import io.puzzleq.kafka.time.TimeSource;
import java.util.concurrent.CancellationException;

/** Estimates a batch's work from its first jobs, which a submit reads before it picks a queue. */
final class WorkEstimator {
    private static final long MAX_SMALL_NANOS = 10_000_000_000L;

    // The look ahead ends at the first of these limits.
    private static final long MAX_BYTES = 4 << 20;
    private static final long MAX_NANOS_TO_READ = 1_000_000_000;

    /** A new process on a busy machine is slow to prepare its jobs, which must not make a small batch count as large. */
    private static final long MAX_NANOS_TO_PREPARE = 5_000_000_000L;

    /** What a job costs on its way through Kafka, however easy it is. */
    static final long OVERHEAD_NANOS = 5000;

    /** A job whose algebra needs more heap than this is guessed to be long, because a service has little to spare. */
    private static final long MAX_BYTES_TO_PREPARE = 16 << 20;

    private static final long GUESSED_NANOS = 5_000_000_000L;

    private final TimeSource time;
    private final SolveResources untilTheEnd =
            new SolveResources(0, () -> this.hasEnded, bytes -> {}, Runnable::run, 0, null);
    private volatile boolean hasEnded;
    private long startedAt;

    private long jobs;
    private long bytes;
    private long nanos;

    WorkEstimator(TimeSource time) {
        this.time = time;
    }

    /** Returns 0 once the look ahead has ended, so that later jobs cost nothing here. Any thread may call this. */
    long nanosOf(Puzzle puzzle) {
        if (hasEnded) {
            return 0;
        }
        try {
            if (puzzle.needsPreparing() && puzzle.workingBytes() <= MAX_BYTES_TO_PREPARE) {
                puzzle.prepare(untilTheEnd);
            }
            return puzzle.needsPreparing()
                    ? GUESSED_NANOS
                    : puzzle.cost().time().toNanos();
        } catch (CancellationException ended) {
            return 0;
        }
    }

    void add(PreparedJob job) {
        if (!hasEnded) {
            startedAt = jobs++ == 0 ? time.nanos() : startedAt;
            bytes += job.value().length;
            nanos += OVERHEAD_NANOS + job.estimatedNanos();
        }
    }

    boolean wantsMore(boolean hasReadAll) {
        return nanos <= MAX_SMALL_NANOS
                && bytes < MAX_BYTES
                && time.nanos() - startedAt < (hasReadAll ? MAX_NANOS_TO_PREPARE : MAX_NANOS_TO_READ);
    }

    /** Ends the look ahead. */
    Urgency finish(Priority priority, boolean inputHasEnded) {
        hasEnded = true;
        return new Urgency(priority, inputHasEnded && nanos <= MAX_SMALL_NANOS, nanos / Math.max(1, jobs));
    }
}

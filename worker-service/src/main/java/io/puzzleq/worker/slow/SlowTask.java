package io.puzzleq.worker.slow;

import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.SolverPool;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.lane.LaneContext;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One attempt at a slow job. It survives a failed commit, because its work took long. It is stopped if its partition is given
 * up, and the next owner goes on from its checkpoint.
 */
final class SlowTask implements JobSolver.Task<SlowTask.Outcome> {
    private static final Logger LOG = LoggerFactory.getLogger(SlowTask.class);
    private static final long CANCEL_CHECK_MILLIS = 100;
    private static final Duration RETRY_BACKOFF = Duration.ofSeconds(1);

    /** @param records null if the task was stopped before its end */
    record Outcome(@Nullable ResultRecords records) {}

    final JobRecord job;
    final TopicPartition partition;
    final int queue;
    private final boolean startedAlone;

    /** Such a task only looks up what its job had found, and so holds none of the search threads. */
    final boolean forCancelledJob;

    final JobCheckpointer checkpointer;

    final FutureTask<Outcome> outcome;

    private final LaneContext context;
    private final SolverPool threads;
    private final OutputTopics outputs;
    private final boolean hasExhaustedAttempts;
    private final boolean mayHaveCheckpoint;
    private final long startedAt;
    private final MemoryBudget.Share share;
    private volatile boolean stopping;
    private volatile boolean held;
    private long changedAt;
    private boolean loggedMemoryWait;
    private long readAt;

    SlowTask(LaneContext context, SlowJob slow, OutputTopics outputs, SolverPool threads, Runnable onDone) {
        this.context = context;
        this.outputs = outputs;
        this.threads = threads;
        job = slow.record;
        partition = slow.partition;
        queue = slow.queue;
        forCancelledJob = context.isCancelled(job);
        startedAlone = slow.mustRunAlone() && !forCancelledJob;
        hasExhaustedAttempts = slow.action().fails();
        mayHaveCheckpoint = slow.mayHaveRun && !hasExhaustedAttempts;
        startedAt = context.time().nanos();
        share = context.slowMemory().share();
        checkpointer = new JobCheckpointer(context.checkpoints(), job, context.time());
        outcome = new FutureTask<>(this::solve) {
            @Override
            protected void done() {
                onDone.run();
            }
        };
    }

    private Outcome solve() throws InterruptedException {
        if (mayHaveCheckpoint) {
            loadCheckpoint();
        }
        Outcome solved = JobSolver.solve(this, share, share.totalBytes());
        if (solved.records != null && solved.records.status() != ResultStatus.CANCELLED && !hasExhaustedAttempts) {
            context.metrics().solved(solved.records.kind(), context.time().nanos() - readAt);
        }
        return solved;
    }

    /** Waits while Kafka is away, because starting afresh would overwrite the checkpoint. */
    private void loadCheckpoint() throws InterruptedException {
        while (true) {
            try {
                checkpointer.load();
                return;
            } catch (KafkaException | OutOfMemoryError e) {
                if (KafkaFailures.isFatal(e)) {
                    LOG.warn("{} starts afresh, as its checkpoint can't be read: {}", job.name(), e.getMessage());
                    return;
                }
                context.time().sleep(RETRY_BACKOFF);
            }
        }
    }

    @Override
    public long heapToRead() {
        return job.heapToRead();
    }

    @Override
    public ParsedJob read() {
        readAt = context.time().nanos();
        return job.decode();
    }

    @Override
    public @Nullable Outcome outcomeWithoutSolving(ParsedJob parsed) {
        if (forCancelledJob) {
            return checkpointer.savedState() == null ? finish(Result.cancelled(parsed.identity())) : null;
        }
        return hasExhaustedAttempts
                ? finish(Result.error(parsed.identity(), AttemptLimit.attemptLimitError(job)))
                : null;
    }

    /** A cancelled job that has a checkpoint runs until its first report, and so has read back what it had found. */
    @Override
    public boolean mustStop() {
        if (held) {
            waitWhileHeld();
        }
        return stopping || (forCancelledJob ? checkpointer.progress() != null : context.isCancelled(job));
    }

    private synchronized void waitWhileHeld() {
        try {
            while (held && !stopping && !context.isCancelled(job)) {
                wait(CANCEL_CHECK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A task that is held waits where it checks for a stop, and keeps its memory. */
    synchronized void setHeld(boolean isHeld) {
        held = isHeld;
        changedAt = context.time().nanos();
        notifyAll();
    }

    boolean isHeld() {
        return held;
    }

    /** For a task that is held, the time since it last ran. */
    long nanosHeld() {
        return context.time().nanos() - changedAt;
    }

    /** A job that gets on is no longer suspected of the crashes before. */
    boolean mustRunAlone() {
        return startedAlone && !checkpointer.hasStoredProgress();
    }

    boolean usesOrAwaitsMemory() {
        return share.holdsMemory() || share.isWaiting();
    }

    @Override
    public SolverPool pool() {
        return threads;
    }

    @Override
    public JobMonitor monitor() {
        return checkpointer;
    }

    @Override
    public Outcome finish(Result result) {
        boolean wasStopped = result.status() == ResultStatus.CANCELLED && !context.isCancelled(job);
        JobRecord timed = job.batchKey() == null || result.answer() == null
                ? job
                : job.withHeader(JobHeaders.of(JobHeaders.TIME_USED, Long.toString(checkpointer.millisUsed(readAt))));
        return new Outcome(wasStopped ? null : ResultRecords.of(timed, result, outputs, new ResultEncoder()));
    }

    long offset() {
        return job.record().offset();
    }

    boolean isDone() {
        return outcome.isDone();
    }

    boolean isWaitingForMemory() {
        return share.isWaiting();
    }

    /** Asks a search to report its state and end. */
    synchronized void stop() {
        stopping = true;
        notifyAll();
    }

    /** Ends the task, even if it is waiting. */
    void abandon() {
        stop();
        outcome.cancel(true);
    }

    /** Returns null unless the task has run to its end. */
    @Nullable
    ResultRecords resultRecords() {
        if (!outcome.isDone() || outcome.isCancelled()) {
            return null;
        }
        try {
            return outcome.get().records;
        } catch (ExecutionException e) {
            JobError error = JobSolver.errorOf(Objects.requireNonNullElse(e.getCause(), e));
            return finish(Result.error(JobIdentity.UNKNOWN, error)).records;
        } catch (InterruptedException e) {
            throw new AssertionError("a task that is done needs no wait", e);
        }
    }

    /** Also logs, once, that the task waits for memory. */
    WorkerAnnouncement.RunningJob describe() {
        boolean waits = isWaitingForMemory();
        if (waits && !loggedMemoryWait) {
            loggedMemoryWait = true;
            LOG.info(
                    "{} is waiting for memory: searches share {} MiB; raise the heap with JAVA_OPTS=-Xmx...",
                    UserText.escape(job.name()),
                    share.totalBytes() >> 20);
        }
        BatchJobKey key = job.batchKey();
        return new WorkerAnnouncement.RunningJob(
                key == null ? null : key.batch(),
                key == null ? null : key.index(),
                (context.time().nanos() - startedAt) / 1_000_000,
                waits,
                held,
                checkpointer.progress());
    }
}

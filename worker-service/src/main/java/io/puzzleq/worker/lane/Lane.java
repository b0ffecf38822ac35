package io.puzzleq.worker.lane;

import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The loop of one consumer's thread: it polls, works, and commits at intervals. A subclass supplies the work. */
public abstract class Lane<H extends AssignmentState> implements LaneClients.LaneCallbacks {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    /**
     * After a transaction of this many records, the next one stays open for longer, because commits cost a bulk load a
     * tenth of its time.
     */
    private static final int BULK_RECORDS = 4000;

    private static final int BULK_FACTOR = 4;

    public final LaneContext context;
    public final H state;
    public final LaneClients clients;
    public final OutOfMemoryTracker outOfMemoryTracker = new OutOfMemoryTracker();

    private boolean underBulkLoad;
    private boolean commitIsScheduled;
    private long commitAt;
    private long committedAt;
    private volatile boolean stopping;

    public Lane(LaneContext context, LaneClients.Config role, H state) {
        this.context = context;
        this.state = state;
        committedAt = context.time().nanos();
        clients = new LaneClients(context, role, state, this);
    }

    /** Polls and works. Returns within about a commit interval. */
    public abstract void step() throws InterruptedException;

    public void onClose() {}

    /** Runs until {@link #stop}. Throws only if Kafka refuses us for good. */
    public final void run() throws InterruptedException {
        try {
            while (!stopping) {
                runOnce();
            }
            clients.commitAndRelease();
        } catch (KafkaException e) {
            if (!stopping) {
                throw e;
            }
            LOG.warn("the last results were not committed, and another worker will redo them: {}", e.getMessage());
        } finally {
            onClose();
            clients.close();
        }
    }

    public final void stop() {
        stopping = true;
    }

    public final boolean isStopping() {
        return stopping;
    }

    public final void runOnce() throws InterruptedException {
        try {
            step();
            long now = context.time().nanos();
            // Waiting for more jobs only saves commits, so a lane that has not committed lately need not wait.
            if (isCommitDue(now)
                    || commitIsScheduled && state.isEmpty() && now - committedAt >= commitIntervalNanos()) {
                commit();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (KafkaFailures.hasCause(e, OutOfMemoryError.class)) {
                outOfMemoryTracker.recordFailureOfCurrent();
            }
            commitIsScheduled = false;
            clients.recoverFrom(e);
        } finally {
            outOfMemoryTracker.setCurrent(null);
        }
    }

    /** The commit interval starts at the first call that finds something to commit. */
    public final boolean isCommitDue(long now) {
        if (!commitIsScheduled && state.hasChanges()) {
            commitIsScheduled = true;
            commitAt = now + commitIntervalNanos();
        }
        return commitIsScheduled && now - commitAt >= 0;
    }

    private long commitIntervalNanos() {
        return context.commitInterval().toNanos() * (underBulkLoad ? BULK_FACTOR : 1);
    }

    /** How long an idle lane may wait for records. */
    public final Duration untilCommit() {
        return commitIsScheduled
                ? Duration.ofMillis(Math.max(0, commitAt - context.time().nanos() + 999_999) / 1_000_000)
                : context.commitInterval();
    }

    public final void commit() {
        commitIsScheduled = false;
        underBulkLoad = clients.sentSinceCommit() >= BULK_RECORDS;
        clients.commit();
        committedAt = context.time().nanos();
    }

    /** Fails a job that can't safely be decoded or copied. Its dead letter has no value. */
    public final void failWithoutReading(JobRecord job, JobError error) {
        TransactionalWriter writer = clients.writer();
        writer.publish(ResultRecords.of(
                job.withoutValue(), Result.error(JobIdentity.UNKNOWN, error), writer.outputs(), new ResultEncoder()));
    }

    public static JobError outOfMemory(JobRecord job) {
        return JobSolver.errorOf(new OutOfMemoryError()).at(job.describePosition());
    }
}

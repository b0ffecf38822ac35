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

/** The loop of one consumer's thread: poll, work, and commit by the clock. */
public abstract class Lane<H extends AssignmentState> implements LaneSession.LaneCallbacks {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    /** After this many records in a transaction the next lasts longer: commits cost a bulk load a tenth of its time. */
    private static final int BULK_RECORDS = 4000;

    private static final int BULK_FACTOR = 4;

    public final LaneContext context;
    public final H work;
    public final LaneSession session;
    public final OutOfMemoryTracker strikes = new OutOfMemoryTracker();

    private boolean atFullStretch;
    private boolean timing;
    private long commitAt;
    private volatile boolean stopping;

    public Lane(LaneContext context, LaneSession.Config role, H work) {
        this.context = context;
        this.work = work;
        session = new LaneSession(context, role, work, this);
    }

    /** Polls and works. Returns within about a commit interval. */
    public abstract void step() throws InterruptedException;

    public void closed() {}

    /** Runs until {@link #stop}. Throws only if Kafka refuses us for good. */
    public final void run() throws InterruptedException {
        try {
            while (!stopping) {
                turn();
            }
            session.commitAndLetGo();
        } catch (KafkaException e) {
            if (!stopping) {
                throw e;
            }
            LOG.warn("the last results were not committed, and another worker will redo them: {}", e.getMessage());
        } finally {
            closed();
            session.close();
        }
    }

    public final void stop() {
        stopping = true;
    }

    public final boolean isStopping() {
        return stopping;
    }

    public final void turn() throws InterruptedException {
        try {
            step();
            if (isCommitDue(System.nanoTime())) {
                commit();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (KafkaFailures.hasCause(e, OutOfMemoryError.class)) {
                strikes.strikeJobInHand();
            }
            timing = false;
            session.recoverFrom(e);
        } finally {
            strikes.handle(null);
        }
    }

    /** The clock starts at the first call that finds something to commit. */
    public final boolean isCommitDue(long now) {
        if (!timing && work.hasChanges()) {
            timing = true;
            commitAt = now + context.commitInterval().toNanos() * (atFullStretch ? BULK_FACTOR : 1);
        }
        return timing && now - commitAt >= 0;
    }

    /** How long an idle lane may wait for records. */
    public final Duration untilCommit() {
        return timing
                ? Duration.ofMillis(Math.max(0, commitAt - System.nanoTime() + 999_999) / 1_000_000)
                : context.commitInterval();
    }

    public final void commit() {
        timing = false;
        atFullStretch = session.sentSinceCommit() >= BULK_RECORDS;
        session.commit();
    }

    /** Answers a job that can't safely be read or copied, with a dead letter that has no value. */
    public final void failUnread(JobRecord job, JobError problem) {
        TransactionalWriter transactions = session.transactions();
        transactions.publish(ResultRecords.to(
                job.emptied(),
                Result.error(JobIdentity.UNKNOWN, problem),
                transactions.destinations(),
                new ResultEncoder()));
    }

    public static JobError outOfMemory(JobRecord job) {
        return JobSolver.errorOf(new OutOfMemoryError()).at(job.describePlace());
    }
}

package io.puzzleq.worker.slow;

import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.worker.lane.AttemptLimit;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.SlowJobHeader;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** An unfinished job of the slow lane. Only its {@link SlowPartitionState} changes its state and its crashed attempts. */
public final class SlowJob {
    /** From any state, a job is finished when its result or its forwarded copy is in a transaction. */
    public enum State {
        WAITING,
        RUNNING,

        /** It has given its thread to another priority, and so is not the cause if the worker crashes. */
        HELD
    }

    final JobRecord record;
    final SlowJobHeader slowHeader;
    public final TopicPartition partition;
    final int queue;

    /** When the job was fetched, by {@link TimeSource#nanos}. A worker that is heard from later has not crashed. */
    final long fetchedAt;

    /** See {@link AttemptLimit}. */
    public List<String> crashedAttempts;

    State state = State.WAITING;

    /** Whether some worker may have started it before, and so may have saved a checkpoint. */
    boolean mayHaveRun;

    /** Whether the running attempt has saved work. It then doesn't count if this worker crashes. */
    boolean hasProgressed;

    int timesSkipped;

    SlowJob(JobRecord record, TopicPartition partition, int queue, long fetchedAt) {
        this.record = record;
        this.partition = partition;
        this.queue = queue;
        this.fetchedAt = fetchedAt;
        slowHeader = record.slowHeader() == null ? SlowJobHeader.defaultFor(record) : record.slowHeader();
        crashedAttempts = slowHeader.crashedAttempts();
        mayHaveRun = slowHeader.handOvers() > 0;
    }

    public long offset() {
        return record.record().offset();
    }

    public AttemptLimit.Action action() {
        return AttemptLimit.actionFor(crashedAttempts);
    }

    boolean inGracePeriod(long now) {
        return AttemptLimit.inGracePeriod(crashedAttempts, now - fetchedAt);
    }

    boolean mustRunAlone() {
        return action() == AttemptLimit.Action.RUN_ALONE;
    }
}

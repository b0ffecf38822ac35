package io.puzzleq.worker.slow;

import io.puzzleq.worker.record.AttemptLimit;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.record.SlowJobHeader;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** An unfinished job of the slow lane. Only its {@link SlowPartitionState} changes its state and its deaths. */
public final class SlowJob {
    /**
     * <pre>
     * waiting ◀─▶ running ─▶ solved
     * </pre>
     *
     * It is finished, from any of them, when its result or its forwarded copy is in a transaction.
     */
    public enum State {
        WAITING,
        RUNNING,
        /** Its answer waits for those before it, because scheduling is off. */
        SOLVED
    }

    private static final long GRACE_PERIOD_NANOS = 2_500_000_000L;

    final JobRecord record;
    final SlowJobHeader slowHeader;
    public final TopicPartition partition;
    final int queue;

    /** When we learnt of its deaths, by {@link System#nanoTime}. */
    final long arrivedAt = System.nanoTime();

    /** The workers that started it, and have not been heard from since. */
    public List<String> crashedAttempts;

    State state = State.WAITING;
    int timesSkipped;

    SlowJob(JobRecord record, TopicPartition partition, int queue) {
        this.record = record;
        this.partition = partition;
        this.queue = queue;
        slowHeader = record.slowHeader() == null ? SlowJobHeader.defaultFor(record) : record.slowHeader();
        crashedAttempts = slowHeader.crashedAttempts();
    }

    public long offset() {
        return record.record().offset();
    }

    /** Before it is condemned, its workers get the time to say that they live. */
    boolean inGracePeriod() {
        return crashedAttempts.size() >= AttemptLimit.FATAL && System.nanoTime() - arrivedAt < GRACE_PERIOD_NANOS;
    }

    /** One more death will condemn it, so that one must be its own doing. */
    boolean mustRunAlone() {
        return crashedAttempts.size() == AttemptLimit.FATAL - 1;
    }
}

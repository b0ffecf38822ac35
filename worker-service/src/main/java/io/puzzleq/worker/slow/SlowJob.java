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

    private static final long ALIBI_NANOS = 2_500_000_000L;

    final JobRecord job;
    final SlowJobHeader route;
    public final TopicPartition partition;
    final int queue;

    /** When we learnt of its deaths, by {@link System#nanoTime}. */
    final long arrivedAt = System.nanoTime();

    /** The workers that started it, and have not been heard from since. */
    public List<String> deaths;

    State state = State.WAITING;
    int passedOver;

    SlowJob(JobRecord job, TopicPartition partition, int queue) {
        this.job = job;
        this.partition = partition;
        this.queue = queue;
        route = job.route() == null ? SlowJobHeader.guess(job) : job.route();
        deaths = route.deaths();
    }

    public long offset() {
        return job.record().offset();
    }

    /** Before it is condemned, its workers get the time to say that they live. */
    boolean awaitsAlibis() {
        return deaths.size() >= AttemptLimit.FATAL && System.nanoTime() - arrivedAt < ALIBI_NANOS;
    }

    /** One more death will condemn it, so that one must be its own doing. */
    boolean mustRunAlone() {
        return deaths.size() == AttemptLimit.FATAL - 1;
    }
}

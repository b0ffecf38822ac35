package io.puzzleq.ingest.submit;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Urgency;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.kafka.store.BatchWriter;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a new batch its queue, by what Kafka says of the work in each. */
final class QueueClaimer {
    private static final Logger LOG = LoggerFactory.getLogger(QueueClaimer.class);

    /** A guess for a slow job that belongs to no batch. */
    private static final double NANOS_PER_SLOW_JOB = 1e9;

    private final BatchStore store;
    private final ClusterConnection cluster;
    private final Deployment deployment;
    private final TopicNames topics;
    private QueueSelector.@Nullable Claim rawJobs;

    QueueClaimer(BatchStore store, Deployment deployment) {
        this.store = store;
        this.deployment = deployment;
        cluster = store.cluster();
        topics = deployment.topics();
    }

    /**
     * Returns the batch's first record. The choice is committed and then checked again, because a concurrent submit may have
     * claimed the same queue first. A small batch skips that, since it can't hold another up for long.
     *
     * @param emptyIn makes the batch's record for a queue
     */
    BatchRecord claim(String batch, Urgency urgency, BatchWriter writer, IntFunction<BatchRecord> emptyIn) {
        List<Integer> choices = QueueSelector.choices(urgency, deployment);
        if (choices.size() == 1) {
            return emptyIn.apply(choices.get(0));
        }
        BatchRecord record = emptyIn.apply(select(batch, choices));
        for (int claims = 0; !urgency.isSmall() && claims < choices.size(); claims++) {
            writer.commit(record);
            int best = select(batch, choices);
            if (best == record.location().queue()) {
                break;
            }
            record = emptyIn.apply(best);
        }
        return record;
    }

    /** Uses tallies that may be some seconds old, so that a submit never waits for a dead worker's transaction. */
    private int select(String batch, List<Integer> choices) {
        store.records().catchUp();
        Instant now = store.time().now();
        if (!store.unfinished().stream().allMatch(other -> store.snapshot(other).isBeingSubmitted(now))) {
            store.tallies().catchUpWithoutWaitingForWriters();
        }
        List<QueueSelector.Claim> claims = new ArrayList<>();
        long jobsInFirstQueue = 0;
        for (BatchTopicReader.Outline other : store.unfinished()) {
            BatchSnapshot snapshot = store.snapshot(other);
            claims.add(QueueSelector.Claim.of(other, snapshot, now));
            jobsInFirstQueue += other.queue() == 0 ? snapshot.unfinishedJobs() : 0;
        }
        // Raw jobs are only in the first queue, and counting them takes several requests.
        if (rawJobs == null && QueueSelector.of(batch, claims, choices) == 0) {
            rawJobs = new QueueSelector.Claim("", 0, -1, nanosOfRawJobs(jobsInFirstQueue));
        }
        if (rawJobs != null) {
            claims.add(rawJobs);
        }
        return QueueSelector.of(batch, claims, choices);
    }

    /** Whatever lag the batches don't account for is raw jobs. */
    private double nanosOfRawJobs(long jobsOfBatches) {
        try {
            long fast = lag(topics.jobs(), topics.fastGroup());
            long slow = lag(topics.slowJobs(), topics.backlogGroup());
            long raw = Math.max(0, fast + slow - jobsOfBatches);
            return Math.min(raw, slow) * NANOS_PER_SLOW_JOB + (double) raw * WorkEstimator.OVERHEAD_NANOS;
        } catch (AuthorizationException e) {
            LOG.debug("can't count the jobs that belong to no batch", e);
            return 0;
        }
    }

    private long lag(String topic, String group) {
        List<Long> ends = cluster.endOffsets(topic);
        if (ends.stream().allMatch(end -> end == 0)) {
            return 0;
        }
        List<Long> starts = cluster.startOffsets(topic);
        List<Long> committed = cluster.committedOffsets(group, topic);
        return IntStream.range(0, Math.min(ends.size(), starts.size()))
                .mapToLong(partition ->
                        Math.max(0, ends.get(partition) - Math.max(starts.get(partition), committed.get(partition))))
                .sum();
    }
}

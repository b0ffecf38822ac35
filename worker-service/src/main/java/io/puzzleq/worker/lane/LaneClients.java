package io.puzzleq.worker.lane;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.record.SubscriptionData;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.record.OutputTopics;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * A lane's consumer and transactional producer, and their recovery. After any failure the lane starts again from the
 * committed offsets. All methods and the rebalance callbacks run on the lane's own thread, unless they say otherwise.
 */
public final class LaneClients implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(LaneClients.class);
    private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(2);

    /** What the session asks of its lane during a rebalance. */
    interface LaneCallbacks {
        SubscriptionData subscriptionData();

        /** The lane is about to give these partitions up, and still owns them. Results that it sends now are committed. */
        default void beforeRelease(Collection<TopicPartition> partitions) {}

        /** Another worker may own these partitions now, so all work on them must be dropped, even if they come back. */
        default void partitionsGone(Collection<TopicPartition> partitions) {}
    }

    /** @param topics the topic of each queue */
    public record Config(String group, List<String> topics, String transactionalId, boolean oneRecordAtATime) {}

    public final FailureBackoff backoff = new FailureBackoff();

    private final LaneContext context;
    private final Config config;
    private final AssignmentState state;
    private final LaneCallbacks callbacks;
    private final Set<TopicPartition> owned = ConcurrentHashMap.newKeySet();
    private @Nullable PartitionFetcher fetcher;
    private @Nullable TransactionalWriter writer;
    private Compression compression = Compression.NONE;

    /**
     * A failure in a rebalance callback waits here until poll returns. If it were thrown, Kafka would go on with the
     * rebalance anyway.
     */
    private @Nullable RuntimeException callbackFailure;

    private volatile boolean joined;
    private volatile boolean idle;

    LaneClients(LaneContext context, Config config, AssignmentState state, LaneCallbacks callbacks) {
        this.context = context;
        this.config = config;
        this.state = state;
        this.callbacks = callbacks;
    }

    /** Any thread may call this. */
    public boolean hasJoined() {
        return joined;
    }

    /** Whether the lane has had no job for some seconds. Any thread may call this. */
    public boolean isIdle() {
        return idle;
    }

    /** Any thread may call this. */
    public Set<TopicPartition> owned() {
        return Set.copyOf(owned);
    }

    /** The writer is valid from a poll until the next failure. */
    public TransactionalWriter writer() {
        return requireNonNull(writer);
    }

    public boolean hasWriter() {
        return writer != null;
    }

    int sentSinceCommit() {
        return writer == null ? 0 : writer.sent();
    }

    /** Connects if necessary, and adds the polled records to the state. Returns whether anything changed. */
    public boolean poll(Duration wait) {
        if (backoff.endSingleRecordFetches(context.time().nanos()) && !config.oneRecordAtATime) {
            LOG.info("memory has held for a while; going back to full fetches");
            commit();
            discardConsumer();
        }
        if (writer != null && compression != context.compression().get()) {
            commit();
            writer.close();
            writer = null;
        }
        Deployment deployment = context.deployment();
        // The producer is started first. That completes or aborts our last transaction, and so settles the committed
        // offsets.
        if (writer == null) {
            OutputTopics shrunk = backoff.reducedOutputs();
            OutputTopics outputs = shrunk != null ? shrunk : context.clients().outputs();
            compression = context.compression().get();
            writer = new TransactionalWriter(
                    context.clients().producer(config.transactionalId, outputs, compression),
                    outputs,
                    context.replyTopics());
        }
        writer.updatePartitionCounts(deployment);
        if (fetcher == null) {
            boolean oneAtATime = config.oneRecordAtATime || backoff.fetchesSingleRecords();
            fetcher = new PartitionFetcher(
                    context.clients().consumer(config.group, oneAtATime, callbacks::subscriptionData),
                    state,
                    context.clients(),
                    context.time());
            fetcher.consumer.subscribe(config.topics, this);
        }
        boolean came = fetcher.poll(wait, deployment);
        idle = fetcher.isWatching();
        if (callbackFailure != null) {
            throw callbackFailure;
        }
        if (!fetcher.restoredCommits.isEmpty()) {
            commit();
        }
        if (joined && !came && fetcher.hasReadAllCommits() && state.isEmpty()) {
            backoff.recordIdle(context.time().nanos());
        }
        return came;
    }

    /** Commits the state's changes, together with all that was sent. */
    void commit() {
        if (writer == null || fetcher == null) {
            return;
        }
        Deployment deployment = context.deployment();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(fetcher.restoredCommits);
        fetcher.restoredCommits.clear();
        // The batch topic's id is checked too, because a batch that was cancelled in an earlier topic of that name may
        // be new in this one.
        Set<String> sources = new HashSet<>(Set.of(deployment.topics().batches()));
        state.takeChanges()
                .forEach((partition, commitMetadata) ->
                        offsets.put(partition, commitMetadata.toCommit(deployment.id(partition.topic()))));
        offsets.keySet().forEach(partition -> sources.add(partition.topic()));
        if (!offsets.isEmpty()) {
            boolean finishesJobs = writer.isOpen();
            writer.commit(
                    offsets,
                    deployment,
                    fetcher.consumer.groupMetadata(),
                    context.clients().startTopicIdCheck(sources),
                    context.metrics());
            if (finishesJobs) {
                backoff.recordProgress();
            }
        }
    }

    /** The last commit before shutting down. Running jobs are left to the next owner, and count no crashed attempt. */
    public void commitAndRelease() {
        commitBeforeRelease(owned());
    }

    private void commitBeforeRelease(Collection<TopicPartition> partitions) {
        callbacks.beforeRelease(partitions);
        state.clearRunningAttempts(partitions);
        commit();
    }

    /** Throws only if Kafka refuses us for good. */
    public void recoverFrom(Throwable thrown) throws InterruptedException {
        Throwable failure = writer != null && writer.hasFailedByReplyTopic(thrown)
                ? new KafkaException("a reply topic has refused a record")
                : thrown;
        if (KafkaFailures.isFatal(failure)) {
            throw failure instanceof KafkaException e ? e : new KafkaException(failure);
        }
        boolean aborts = writer != null && writer.isOpen();
        boolean replaceConsumer = backoff.recordFailure(
                failure,
                writer == null ? null : writer.outputs(),
                context.time().nanos());
        discardWriter();
        if (replaceConsumer) {
            discardConsumer();
        }
        if (aborts) {
            context.metrics().aborted();
        }
        String cause = KafkaFailures.hasCause(failure, InconsistentGroupProtocolException.class)
                ? "group " + config.group + " has a member that is not a worker of this release, and it must be stopped"
                : UserText.escape(KafkaFailures.rootCause(failure).toString());
        // A rebalance often makes a commit fail, and that is no cause for a warning.
        LOG.atLevel(failure instanceof CommitFailedException ? Level.DEBUG : Level.WARN)
                .log(
                        "{}; going back to the committed offsets: {}",
                        aborts ? "transaction aborted" : "interrupted",
                        cause);
        LOG.debug("the failure in full", failure);
        context.time().sleep(Duration.ofMillis(backoff.backoffMillis()));
    }

    void close() {
        discardWriter();
        discardConsumer();
    }

    private void discardWriter() {
        TransactionalWriter discarded = writer;
        writer = null;
        callbackFailure = null;
        if (fetcher != null) {
            fetcher.rewind();
        }
        if (discarded != null) {
            discarded.close();
        }
    }

    private void discardConsumer() {
        PartitionFetcher discarded = fetcher;
        release(owned());
        fetcher = null;
        joined = false;
        if (discarded != null) {
            try {
                discarded.consumer.close(CloseOptions.timeout(LEAVE_TIMEOUT));
            } catch (KafkaException e) {
                LOG.debug("the group will notice by itself that we are gone", e);
            }
        }
    }

    private void release(Collection<TopicPartition> partitions) {
        if (fetcher != null) {
            fetcher.onRemoved(partitions);
        }
        if (owned.removeAll(partitions)) {
            logChange("gave up", partitions);
        }
        callbacks.partitionsGone(partitions);
    }

    private void logChange(String verb, Collection<TopicPartition> partitions) {
        Map<String, Set<Integer>> byTopic = new TreeMap<>();
        partitions.forEach(one ->
                byTopic.computeIfAbsent(one.topic(), topic -> new TreeSet<>()).add(one.partition()));
        EventLog.LOG
                .atInfo()
                .addKeyValue("event", "partitions")
                .addKeyValue("group", config.group)
                .addKeyValue("owned", owned.size())
                .log(
                        "{} {} {} partitions, and has {}: {}",
                        Thread.currentThread().getName(),
                        verb,
                        partitions.size(),
                        owned.size(),
                        byTopic);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        requireNonNull(fetcher).onAssigned(partitions);
        if (owned.addAll(partitions)) {
            logChange("took", partitions);
        }
        joined = true;
        context.metrics().rebalanced();
    }

    /** The next owner starts at the committed offsets, so finished work is committed first. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        try {
            if (callbackFailure == null) {
                commitBeforeRelease(partitions);
            }
        } catch (RuntimeException e) {
            callbackFailure = e;
        }
        release(partitions);
    }

    /**
     * The partitions may have another owner already. The broker doesn't check that a committer owns a partition, so the
     * open transaction must not commit.
     */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (fetcher != null && writer != null && writer.isOpen()) {
            callbackFailure = new KafkaException("the group gave our partitions to another worker");
        }
        joined = false;
        release(partitions);
    }
}

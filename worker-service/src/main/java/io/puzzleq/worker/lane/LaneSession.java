package io.puzzleq.worker.lane;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.record.SubscriptionData;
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
 * A lane's place in its group and its transactions, and their recovery: after any failure it starts again from the
 * committed bookmarks. All of it, and the rebalance callbacks, run on the lane's own thread.
 */
public final class LaneSession implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(LaneSession.class);
    private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(2);

    /** What a session needs to know of its lane. */
    interface LaneCallbacks {
        SubscriptionData seat();

        /** Another worker may have these now, so no work on them counts, even if they come back. */
        default void partitionsGone(Collection<TopicPartition> partitions) {}
    }

    /** @param topics by queue */
    public record Config(String group, List<String> topics, String transactionalId, boolean oneRecordAtATime) {}

    public final FailureBackoff setbacks = new FailureBackoff();

    private final LaneContext context;
    private final Config role;
    private final AssignmentState holdings;
    private final LaneCallbacks tenant;
    private final Set<TopicPartition> owned = ConcurrentHashMap.newKeySet();
    private @Nullable PartitionFetcher feed;
    private @Nullable TransactionalWriter transactions;

    /** A failure inside a callback, kept until poll returns: Kafka would carry on with the rebalance regardless. */
    private @Nullable RuntimeException callbackFailure;

    private volatile boolean joined;

    LaneSession(LaneContext context, Config role, AssignmentState holdings, LaneCallbacks tenant) {
        this.context = context;
        this.role = role;
        this.holdings = holdings;
        this.tenant = tenant;
    }

    /** For any thread. */
    public boolean hasJoined() {
        return joined;
    }

    /** For any thread. */
    public Set<TopicPartition> owned() {
        return Set.copyOf(owned);
    }

    /** Valid from a poll until the next failure. */
    public TransactionalWriter transactions() {
        return requireNonNull(transactions);
    }

    int sentSinceCommit() {
        return transactions == null ? 0 : transactions.sent();
    }

    /** Connects if need be, and adds what comes to the holdings. Returns whether anything did. */
    public boolean poll(Duration wait) {
        if (setbacks.endThrift(System.nanoTime()) && !role.oneRecordAtATime) {
            LOG.info("memory has held for a while; going back to full fetches");
            commit();
            discardConsumer();
        }
        Deployment deployment = context.deployment();
        // The producer first: starting it settles our last transaction, and so the bookmarks.
        if (transactions == null) {
            OutputTopics shrunk = setbacks.shrunkDestinations();
            OutputTopics destinations =
                    shrunk != null ? shrunk : context.connections().destinations();
            transactions = new TransactionalWriter(
                    context.connections().producer(role.transactionalId, destinations), destinations);
        }
        transactions.notePartitions(deployment);
        if (feed == null) {
            boolean oneAtATime = role.oneRecordAtATime || setbacks.takesOneRecordAtATime();
            feed = new PartitionFetcher(context.connections().consumer(role.group, oneAtATime, tenant::seat), holdings);
            feed.consumer.subscribe(role.topics, this);
        }
        boolean came = feed.poll(wait, deployment);
        if (callbackFailure != null) {
            throw callbackFailure;
        }
        if (joined && !came && feed.hasReadAllBookmarks() && holdings.isEmpty()) {
            setbacks.idled(System.nanoTime());
        }
        return came;
    }

    /** Commits the holdings' changes, together with all that was sent. */
    void commit() {
        if (transactions == null || feed == null) {
            return;
        }
        Deployment deployment = context.deployment();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        // A batch's id can be cancelled in one batch topic and be new in the next.
        Set<String> sources = new HashSet<>(Set.of(deployment.topics().batches()));
        holdings.takeChanges().forEach((partition, bookmark) -> {
            offsets.put(partition, bookmark.toCommit(deployment.id(partition.topic())));
            sources.add(partition.topic());
        });
        if (!offsets.isEmpty()) {
            boolean finishesJobs = transactions.isOpen();
            transactions.commit(
                    offsets,
                    feed.consumer.groupMetadata(),
                    context.connections().confirm(sources),
                    context.metrics());
            if (finishesJobs) {
                setbacks.progressed();
            }
        }
    }

    /** The last commit. Running jobs are left to the next owner, and count against nobody. */
    public void commitAndLetGo() {
        holdings.takeBackStarts(owned);
        commit();
    }

    /** Throws only if Kafka refuses us for good. */
    public void recoverFrom(Throwable failure) throws InterruptedException {
        if (KafkaFailures.isRefusal(failure)) {
            throw failure instanceof KafkaException e ? e : new KafkaException(failure);
        }
        boolean aborts = transactions != null && transactions.isOpen();
        boolean replaceConsumer =
                setbacks.note(failure, transactions == null ? null : transactions.destinations(), System.nanoTime());
        discardTransactions();
        if (replaceConsumer) {
            discardConsumer();
        }
        if (aborts) {
            context.metrics().aborted();
        }
        String cause = KafkaFailures.hasCause(failure, InconsistentGroupProtocolException.class)
                ? "group " + role.group + " has a worker of the first release, which must be stopped"
                : UserText.escape(KafkaFailures.rootCause(failure).toString());
        // A transaction that a rebalance overtakes is an everyday event.
        LOG.atLevel(failure instanceof CommitFailedException ? Level.DEBUG : Level.WARN)
                .log(
                        "{}; going back to the committed offsets: {}",
                        aborts ? "transaction aborted" : "interrupted",
                        cause);
        LOG.debug("the failure in full", failure);
        Thread.sleep(setbacks.backoffMillis());
    }

    void close() {
        discardTransactions();
        discardConsumer();
    }

    private void discardTransactions() {
        TransactionalWriter discarded = transactions;
        transactions = null;
        callbackFailure = null;
        if (feed != null) {
            feed.rewind();
        }
        if (discarded != null) {
            discarded.close();
        }
    }

    private void discardConsumer() {
        PartitionFetcher discarded = feed;
        letGo(owned());
        feed = null;
        joined = false;
        if (discarded != null) {
            try {
                discarded.consumer.close(CloseOptions.timeout(LEAVE_TIMEOUT));
            } catch (KafkaException e) {
                LOG.debug("the group will notice by itself that we are gone", e);
            }
        }
    }

    private void letGo(Collection<TopicPartition> partitions) {
        if (feed != null) {
            feed.gone(partitions);
        }
        if (owned.removeAll(partitions)) {
            logChange("gave up", partitions);
        }
        tenant.partitionsGone(partitions);
    }

    private void logChange(String verb, Collection<TopicPartition> partitions) {
        Map<String, Set<Integer>> byTopic = new TreeMap<>();
        partitions.forEach(one ->
                byTopic.computeIfAbsent(one.topic(), topic -> new TreeSet<>()).add(one.partition()));
        EventLog.LOG
                .atInfo()
                .addKeyValue("event", "partitions")
                .addKeyValue("group", role.group)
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
        requireNonNull(feed).assigned(partitions);
        if (owned.addAll(partitions)) {
            logChange("took", partitions);
        }
        joined = true;
        context.metrics().rebalanced();
    }

    /** The next owner starts at the bookmarks, so finished work is committed first. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        try {
            if (callbackFailure == null) {
                holdings.takeBackStarts(partitions);
                commit();
            }
        } catch (RuntimeException e) {
            callbackFailure = e;
        }
        letGo(partitions);
    }

    /** They may have another owner already, and the broker doesn't check who owns a partition that is committed. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (feed != null && transactions != null && transactions.isOpen()) {
            callbackFailure = new KafkaException("the group gave our partitions to another worker");
        }
        joined = false;
        letGo(partitions);
    }
}

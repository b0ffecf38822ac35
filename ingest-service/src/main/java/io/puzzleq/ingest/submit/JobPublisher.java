package io.puzzleq.ingest.submit;

import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.record.BatchEvent;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchWriter;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes a batch's jobs in transactions, each with the batch's new record. It is for one thread. */
final class JobPublisher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JobPublisher.class);

    /** Workers can't read past an open transaction, so transactions are kept short. */
    private static final long COMMIT_NANOS = 400_000_000;

    /** Bounds the heap that a submit takes while Kafka is slow. */
    private static final long MAX_TRANSACTION_BYTES =
            Math.max(4 << 20, Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64));

    /** A transaction that is sent again gets the time that it takes at 1 Mbit/s. */
    private static final long MIN_BYTES_PER_SECOND = 125_000;

    /** A transaction that fails sooner than this has not timed out. */
    private static final Duration MIN_TIMEOUT = Duration.ofSeconds(5);

    /** Brokers allow this much by default. */
    private static final long MAX_TIMEOUT_SECONDS = 900;

    private static final int RECORD_OVERHEAD = 100;

    private final BatchStore store;
    private final Deployment deployment;
    private final TopicInfo topic;
    private final KafkaSettings.Batching batching;
    private final TransactionSizer sizer = new TransactionSizer(MAX_TRANSACTION_BYTES);
    private final List<PreparedJob> uncommitted = new ArrayList<>();
    private BatchWriter writer;
    private JobSender sender;
    private BatchRecord committed;
    private long uncommittedBytes;
    private long begunAt;
    private boolean hasMoreTime;
    private @Nullable KafkaException sendFailure;
    private @Nullable BatchEvent event;

    /** @param writer is closed by this, which may replace it */
    JobPublisher(
            BatchStore store,
            Deployment deployment,
            TopicInfo topic,
            KafkaSettings.Batching batching,
            BatchWriter writer,
            BatchRecord committed) {
        this.store = store;
        this.deployment = deployment;
        this.topic = topic;
        this.batching = batching;
        this.writer = writer;
        this.committed = committed;
        sender = new JobSender(writer, committed, topic);
    }

    /** The event is committed with the next jobs. */
    void beginWith(BatchEvent submitted) {
        event = submitted;
    }

    /** Sends jobs from the source until it gives null or the transaction is full. */
    void sendFrom(Supplier<@Nullable PreparedJob> source) throws IOException, InterruptedException {
        if (uncommitted.isEmpty()) {
            begunAt = store.time().nanos();
        }
        List<PreparedJob> jobs = new ArrayList<>();
        while (uncommittedBytes < sizer.bytes()) {
            PreparedJob job = source.get();
            if (job == null) {
                break;
            }
            uncommittedBytes += job.value().length + RECORD_OVERHEAD;
            jobs.add(job);
        }
        try {
            if (uncommitted.isEmpty() && !jobs.isEmpty() && hasMoreTime && !replaceWriter(isLarge())) {
                throw new ProducerFencedException("the batch has changed");
            }
            if (!jobs.isEmpty() && sendFailure == null) {
                sender.send(committed.jobs() + uncommitted.size(), jobs);
            }
        } catch (KafkaException e) {
            sendFailure = e;
        }
        uncommitted.addAll(jobs);
    }

    boolean isCommitDue() {
        return !uncommitted.isEmpty()
                && (uncommittedBytes >= sizer.bytes()
                        || sendFailure != null
                        || store.time().nanos() - begunAt >= COMMIT_NANOS);
    }

    /** @param hash of all the jobs so far */
    void commit(String hash, boolean inputComplete) throws IOException, InterruptedException {
        try {
            if (sendFailure != null) {
                throw sendFailure;
            }
            commitOnce(hash, inputComplete);
        } catch (KafkaException e) {
            if (!mayBeTooLargeForTheLink(e) || !sendAgainWithMoreTime()) {
                throw e;
            }
            commitOnce(hash, inputComplete);
        }
        if (!uncommitted.isEmpty()) {
            sizer.recordCommit(uncommittedBytes, store.time().nanos() - begunAt);
        }
        uncommitted.clear();
        uncommittedBytes = 0;
    }

    private void commitOnce(String hash, boolean inputComplete) throws IOException, InterruptedException {
        Runnable checkTopicIds = store.cluster()
                .startTopicIdCheck(
                        deployment, List.of(topic.name(), deployment.topics().batches()));
        BatchRecord record = committed.withJobs(
                committed.jobs() + uncommitted.size(), hash, inputComplete, sender.jobsUntil(committed.jobsUntil()));
        checkTopicIds.run();
        if (event != null) {
            writer.send(event, record);
        }
        writer.commit(record);
        committed = record;
        event = null;
    }

    /** One job can be larger than the link carries in a transaction's time, and a link can slow down. */
    private boolean mayBeTooLargeForTheLink(KafkaException failure) {
        return !KafkaFailures.isFatal(failure) && isLarge() && store.time().nanos() - begunAt > MIN_TIMEOUT.toNanos();
    }

    private boolean isLarge() {
        return uncommittedBytes > MIN_TIMEOUT.toSeconds() * MIN_BYTES_PER_SECOND;
    }

    private boolean sendAgainWithMoreTime() throws IOException, InterruptedException {
        if (!replaceWriter(true)) {
            return false;
        }
        LOG.info(
                "Kafka didn't get {} KiB of jobs in time; sending them again with a longer timeout",
                uncommittedBytes >> 10);
        sendFailure = null;
        sender.send(committed.jobs(), List.copyOf(uncommitted));
        return true;
    }

    /**
     * A longer timeout is kept only for large transactions, because a killed submit blocks its queue for that long. Returns
     * false if a cancel or another submit has changed the batch. One that has not committed yet is fenced, and can be repeated.
     */
    private boolean replaceWriter(boolean withMoreTime) {
        writer.close();
        if (!isUnchanged()) {
            return false;
        }
        hasMoreTime = withMoreTime;
        Duration time = Duration.ofSeconds(Math.min(MAX_TIMEOUT_SECONDS, 20 + uncommittedBytes / MIN_BYTES_PER_SECOND));
        writer = store.openWriter(committed.batch(), batching, withMoreTime ? time : null);
        sender = new JobSender(writer, committed, topic);
        return isUnchanged();
    }

    /** A new batch may have no record until its first job is committed. */
    private boolean isUnchanged() {
        BatchRecord stored = store.findRecord(committed.batch());
        return stored == null ? committed.jobs() == 0 : stored.equals(committed);
    }

    @Override
    public void close() {
        writer.close();
    }
}

package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.order.SeenIndexes;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchStatusService;
import io.puzzleq.ingest.status.StallDiagnoser;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.topic.TopicReplacedException;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Reads a batch's results from the result topic, once. */
public final class ResultStream {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final long QUIET_NANOS = 2_000_000_000;
    static final long DEFAULT_MEMORY_BYTES = 32 << 20;

    private final BatchStore store;
    private final ClusterConnection cluster;
    private final ResultIndexCache indexCache;
    private final BatchStatusService statuses;
    private final SeenIndexes seen = new SeenIndexes();
    private BatchRecord record;
    private LongSupplier memoryBytes = () -> DEFAULT_MEMORY_BYTES;
    private ResultFilter filter = ResultFilter.ALL;
    private boolean indexed;
    private long received;

    /** Workers answer a job once, but an operator who rewinds their offsets makes them answer and count it again. */
    private long duplicates;

    private volatile long cutoff = Long.MAX_VALUE;
    private volatile @Nullable RuntimeException abort;

    public ResultStream(
            BatchStore store, BatchStatusService statuses, ResultIndexCache indexCache, BatchRecord record) {
        this.store = store;
        this.indexCache = indexCache;
        cluster = store.cluster();
        this.statuses = statuses;
        this.record = record;
    }

    /** Sets how much heap the results that arrive out of order may take. The rest go to a temporary file. */
    public ResultStream withMemory(LongSupplier bytes) {
        memoryBytes = bytes;
        return this;
    }

    public ResultStream selecting(ResultFilter wanted) {
        filter = wanted;
        return this;
    }

    /**
     * Serves small selections from an index, which the first of them builds. Use it only for a batch that has all its
     * results.
     */
    public ResultStream byIndex(boolean useIndex) {
        indexed = useIndex;
        return this;
    }

    /** Stops waiting after this many results, because the submit broke off there. Any thread may call it. */
    public void endAfter(long results) {
        cutoff = results;
    }

    /** Makes {@link #copyTo} throw. Any thread may call it. */
    public void abort(RuntimeException cause) {
        abort = cause;
    }

    /** With {@code wait}, this goes on until the batch ends, even through an outage of Kafka. */
    public ReadOutcome copyTo(ResultSink sink, boolean wait, boolean ordered, BatchListener listener)
            throws IOException {
        ReadOutcome fromIndex = indexed ? indexCache.copy(record, filter, sink, memoryBytes) : null;
        if (fromIndex != null) {
            return fromIndex;
        }
        try (TopicReader topicReader = new TopicReader(
                        cluster, cluster.topics().results(), record.start().resultsFrom());
                ResultSelector selector = new ResultSelector(filter, sink, ordered ? memoryBytes : null)) {
            TopicReader.Handler<IOException> handler = result -> {
                BatchJobKey batchKey = BatchJobKey.from(result.headers(), JobHeaders.BATCH);
                if (batchKey == null || !batchKey.batch().equals(record.batch()) || result.value() == null) {
                    return;
                }
                if (!isNew(batchKey.index())) {
                    duplicates++;
                    return;
                }
                received++;
                if (selector.covers(batchKey.index())) {
                    selector.add(batchKey.index(), filter.matches(result.value()) ? result.value() : null);
                }
            };
            BooleanSupplier enough = () -> selector.isFull() || record.isClosed() && selector.hasAllOf(record.jobs());
            BatchStatus status =
                    wait ? follow(topicReader, handler, enough, sink, listener) : statuses.status(record.batch());
            if (status != null) {
                // Every result that the status counted is before the present end of the topic.
                topicReader.catchUp(handler, enough);
            }
            boolean complete = status == null || enough.getAsBoolean();
            selector.drain();
            return complete ? ReadOutcome.COMPLETE : outcome(requireNonNull(status));
        }
    }

    private boolean isNew(long index) {
        return !(record.isClosed() && index >= record.jobs()) && seen.add(index);
    }

    /** Returns null once every result is in, or else a status that shows that no more will come. */
    private @Nullable BatchStatus follow(
            TopicReader topicReader,
            TopicReader.Handler<IOException> handler,
            BooleanSupplier enough,
            ResultSink sink,
            BatchListener listener)
            throws IOException {
        StallDiagnoser diagnoser = new StallDiagnoser(store.time(), listener);
        long lastResultAt = store.time().nanos();
        while (received < cutoff && !enough.getAsBoolean()) {
            RuntimeException cause = abort;
            if (cause != null) {
                throw cause;
            }
            long before = received;
            topicReader.poll(POLL, handler);
            sink.flush();
            if (!record.isClosed()) {
                record = store.recentRecord(record);
            }
            listener.received(received, Math.max(received, record.jobs()), record.isClosed());
            if (received > before) {
                diagnoser.isMoving();
                lastResultAt = store.time().nanos();
            } else if (store.time().nanos() - lastResultAt > QUIET_NANOS) {
                BatchStatus status = diagnoseStall(diagnoser, topicReader);
                if (status != null && status.state().isFinal()) {
                    topicReader.catchUp(handler);
                    if (status.state() == BatchStatus.State.EXPIRED || deleted(status) > 0) {
                        return status;
                    }
                }
                lastResultAt = store.time().nanos();
            }
        }
        return null;
    }

    /** Returns the batch's status, or null while Kafka is unavailable. */
    private @Nullable BatchStatus diagnoseStall(StallDiagnoser diagnoser, TopicReader results) {
        try {
            results.refreshPartitions();
            BatchStatus status = statuses.status(record.batch());
            diagnoser.diagnose(status);
            return status;
        } catch (KafkaException e) {
            if (KafkaFailures.isFatal(e) || e instanceof TopicReplacedException) {
                throw e;
            }
            diagnoser.kafkaIsUnavailable(
                    KafkaFailures.describe(e, cluster.settings().bootstrapServers()));
            return null;
        }
    }

    /** How many of the missing results were counted by a tally, but are no longer on the topic. */
    private long deleted(BatchStatus status) {
        return Math.min(status.total() - received, status.finished() - received - duplicates);
    }

    private ReadOutcome outcome(BatchStatus status) {
        String batch = "batch " + status.batch();
        if (deleted(status) > 0) {
            return ReadOutcome.deleted("Kafka has deleted " + deleted(status) + " of the results of " + batch);
        }
        if (received >= status.total() && status.state() != BatchStatus.State.SUBMITTING) {
            return ReadOutcome.COMPLETE;
        }
        if (status.state() == BatchStatus.State.EXPIRED) {
            return new ReadOutcome(
                    batch + " has expired: Kafka deleted jobs before they were solved, and "
                            + (status.total() - received) + " have no result",
                    ReadOutcome.Loss.NEVER_SOLVED);
        }
        return new ReadOutcome(
                batch + " is still " + (status.state().isFinal() ? "running" : status.state()) + ", with " + received
                        + " of " + Math.max(received, status.total()) + " results",
                ReadOutcome.Loss.NONE);
    }
}

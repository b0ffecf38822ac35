package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.order.SeenIndexes;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchStatus;
import io.puzzleq.ingest.status.StallDiagnoser;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One reading of a batch's results, from where they start in the result topic. */
public final class ResultStream {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final long QUIET_NANOS = 2_000_000_000;
    static final long DEFAULT_MEMORY_BYTES = 32 << 20;

    private final BatchService batches;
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

    public ResultStream(BatchService batches, BatchRecord record) {
        this.batches = batches;
        this.record = record;
    }

    /** How much of the heap early arrivals may take before they go to a temporary file. */
    public ResultStream withMemory(LongSupplier bytes) {
        memoryBytes = bytes;
        return this;
    }

    public ResultStream selecting(ResultFilter wanted) {
        filter = wanted;
        return this;
    }

    /** For a service, and a batch that has all its results: the first small selection makes the later ones quick. */
    public ResultStream byIndex(boolean useIndex) {
        indexed = useIndex;
        return this;
    }

    /** From any thread: stop waiting after this many results, because the submit broke off there. */
    public void endAfter(long results) {
        cutoff = results;
    }

    /** From any thread: make {@link #copyTo} throw this. */
    public void abort(RuntimeException cause) {
        abort = cause;
    }

    /** With {@code wait}, goes on until the batch ends, also through a time when Kafka is away. */
    public ReadOutcome copyTo(ResultSink sink, boolean wait, boolean ordered, BatchListener listener)
            throws IOException {
        ReadOutcome fromIndex = indexed ? batches.indexCache.copy(record, filter, sink, memoryBytes) : null;
        if (fromIndex != null) {
            return fromIndex;
        }
        try (TopicReader topicReader = new TopicReader(
                        batches.cluster,
                        batches.cluster.topics().results(),
                        record.start().resultsFrom());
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
                    wait ? follow(topicReader, handler, enough, sink, listener) : batches.status(record.batch());
            if (status != null) {
                topicReader.catchUp(handler, enough); // whatever the status counted is before this end
            }
            boolean complete = status == null || enough.getAsBoolean();
            selector.drain();
            return complete ? ReadOutcome.COMPLETE : outcome(requireNonNull(status));
        }
    }

    private boolean isNew(long index) {
        return !(record.isClosed() && index >= record.jobs()) && seen.add(index);
    }

    /** Returns null once every result is in, or else the status by which no more will come. */
    private @Nullable BatchStatus follow(
            TopicReader topicReader,
            TopicReader.Handler<IOException> handler,
            BooleanSupplier enough,
            ResultSink sink,
            BatchListener listener)
            throws IOException {
        StallDiagnoser diagnoser = new StallDiagnoser(batches, listener);
        long lastResultAt = System.nanoTime();
        while (received < cutoff && !enough.getAsBoolean()) {
            RuntimeException cause = abort;
            if (cause != null) {
                throw cause;
            }
            long before = received;
            topicReader.poll(POLL, handler);
            sink.flush();
            if (!record.isClosed()) {
                record = batches.ledger.recentRecord(record);
            }
            listener.received(received, Math.max(received, record.jobs()), record.isClosed());
            if (received > before) {
                lastResultAt = System.nanoTime();
            } else if (System.nanoTime() - lastResultAt > QUIET_NANOS) {
                BatchStatus status = diagnoser.diagnose(record.batch(), topicReader);
                if (status != null && status.state().isFinal()) {
                    topicReader.catchUp(handler);
                    if (status.state() == BatchStatus.State.EXPIRED || deleted(status) > 0) {
                        return status;
                    }
                }
                lastResultAt = System.nanoTime();
            }
        }
        return null;
    }

    /** How many of the missing results were counted, and yet are not on the topic. */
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

package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.print.ResultSink;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.cluster.RecordFetcher;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.record.PackedPosition;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Serves small selections of finished batches from indexes, and keeps those last used. Safe for all threads. */
public final class ResultIndexCache {
    /** More than this are read faster by reading the whole batch. */
    private static final int MAX_FETCHED = 10_000;

    private static final int MAX_INDEXES = 1000;

    private final BatchService batches;
    private final long maxBytes = Runtime.getRuntime().maxMemory() / 6;
    private final Map<String, ResultIndex> byBatch = new LinkedHashMap<>(16, 0.75f, true);

    /** One at a time, so that two requests for a batch read it once, and the heap holds one that is half built. */
    private final Object building = new Object();

    public ResultIndexCache(BatchService batches) {
        this.batches = batches;
    }

    /** For a batch with all its results. Null if an index is of no use, and nothing has been handed on. */
    @Nullable
    ReadOutcome copy(BatchRecord batch, ResultFilter filter, ResultSink sink, LongSupplier memoryBytes)
            throws IOException {
        boolean small = filter.filters()
                || filter.limit() <= MAX_FETCHED
                || filter.from() > Math.max(0, batch.jobs() - MAX_FETCHED);
        ResultIndex index = small && batch.jobs() * ResultIndex.BYTES_PER_RESULT <= maxBytes ? indexOf(batch) : null;
        long[] positions = index == null ? null : index.candidates(filter, MAX_FETCHED + 1);
        if (positions == null || positions.length > MAX_FETCHED) {
            return null;
        }
        Map<Long, Integer> ranks = new HashMap<>();
        LongStream.of(positions).forEach(position -> ranks.put(position, ranks.size()));
        ResultFilter ranked = new ResultFilter(filter.id(), filter.only(), 0, filter.limit());
        try (RecordFetcher reader = new RecordFetcher(
                        batches.cluster, batches.cluster.topics().results());
                ResultSelector selector = new ResultSelector(ranked, sink, memoryBytes)) {
            reader.read(
                    positions,
                    result -> selector.add(
                            requireNonNull(ranks.get(PackedPosition.of(result.partition(), result.offset()))),
                            filter.matches(result.value()) ? result.value() : null));
            selector.drain();
            return selector.hasAllOf(positions.length)
                    ? ReadOutcome.COMPLETE
                    : ReadOutcome.deleted("Kafka has deleted results of batch " + batch.batch());
        }
    }

    private synchronized @Nullable ResultIndex known(String batch) {
        return byBatch.get(batch);
    }

    private @Nullable ResultIndex indexOf(BatchRecord batch) throws IOException {
        ResultIndex index = known(batch.batch());
        if (index != null) {
            return index;
        }
        synchronized (building) {
            index = known(batch.batch());
            return index != null ? index : build(batch);
        }
    }

    private @Nullable ResultIndex build(BatchRecord batch) throws IOException {
        makeRoom(batch.jobs() * ResultIndex.BYTES_PER_RESULT);
        ResultIndex index = new ResultIndex((int) batch.jobs());
        try (TopicReader topicReader = new TopicReader(
                batches.cluster,
                batches.cluster.topics().results(),
                batch.start().resultsFrom())) {
            topicReader.catchUp(
                    result -> {
                        BatchJobKey batchKey = BatchJobKey.from(result.headers(), JobHeaders.BATCH);
                        if (batchKey != null && batchKey.batch().equals(batch.batch()) && result.value() != null) {
                            index.add(
                                    batchKey.index(),
                                    PackedPosition.of(result.partition(), result.offset()),
                                    result.value());
                        }
                    },
                    index::isComplete);
        }
        if (!index.isComplete()) {
            return null;
        }
        synchronized (this) {
            byBatch.put(batch.batch(), index);
        }
        return index;
    }

    private synchronized void makeRoom(long bytes) {
        while (byBatch.size() >= MAX_INDEXES
                || byBatch.values().stream().mapToLong(ResultIndex::bytes).sum() + bytes > maxBytes) {
            byBatch.remove(byBatch.keySet().iterator().next());
        }
    }
}

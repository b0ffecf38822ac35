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
    ReadOutcome copy(BatchRecord batch, ResultFilter selection, ResultSink sink, LongSupplier memoryBytes)
            throws IOException {
        boolean small = selection.filters()
                || selection.limit() <= MAX_FETCHED
                || selection.from() > Math.max(0, batch.jobs() - MAX_FETCHED);
        ResultIndex index = small && batch.jobs() * ResultIndex.BYTES_A_RESULT <= maxBytes ? indexOf(batch) : null;
        long[] spots = index == null ? null : index.candidates(selection, MAX_FETCHED + 1);
        if (spots == null || spots.length > MAX_FETCHED) {
            return null;
        }
        Map<Long, Integer> ranks = new HashMap<>();
        LongStream.of(spots).forEach(spot -> ranks.put(spot, ranks.size()));
        ResultFilter ranked = new ResultFilter(selection.id(), selection.only(), 0, selection.limit());
        try (RecordFetcher reader = new RecordFetcher(
                        batches.cluster, batches.cluster.topics().results());
                ResultSelector picker = new ResultSelector(ranked, sink, memoryBytes)) {
            reader.read(
                    spots,
                    result -> picker.add(
                            requireNonNull(ranks.get(PackedPosition.of(result.partition(), result.offset()))),
                            selection.passes(result.value()) ? result.value() : null));
            picker.drain();
            return picker.hasAllOf(spots.length)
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
        makeRoom(batch.jobs() * ResultIndex.BYTES_A_RESULT);
        ResultIndex index = new ResultIndex((int) batch.jobs());
        try (TopicReader tail = new TopicReader(
                batches.cluster,
                batches.cluster.topics().results(),
                batch.start().resultsFrom())) {
            tail.catchUp(
                    result -> {
                        BatchJobKey place = BatchJobKey.from(result.headers(), JobHeaders.BATCH);
                        if (place != null && place.batch().equals(batch.batch()) && result.value() != null) {
                            index.add(
                                    place.index(),
                                    PackedPosition.of(result.partition(), result.offset()),
                                    result.value());
                        }
                    },
                    index::isWhole);
        }
        if (!index.isWhole()) {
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

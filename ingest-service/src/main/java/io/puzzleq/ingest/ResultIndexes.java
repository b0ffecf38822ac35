package io.puzzleq.ingest;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.print.ResultSink;
import io.puzzleq.kafka.BatchPlace;
import io.puzzleq.kafka.BatchRecord;
import io.puzzleq.kafka.JobHeaders;
import io.puzzleq.kafka.Spot;
import io.puzzleq.kafka.SpotReader;
import io.puzzleq.kafka.TopicTail;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Serves small selections of finished batches from indexes, and keeps those last used. Safe for all threads. */
final class ResultIndexes {
    /** More than this are read faster by reading the whole batch. */
    private static final int MOST_FETCHED = 10_000;

    private static final int MOST_INDEXES = 1000;

    private final Batches batches;
    private final long mostBytes = Runtime.getRuntime().maxMemory() / 6;
    private final Map<String, ResultIndex> byBatch = new LinkedHashMap<>(16, 0.75f, true);

    /** One at a time, so that two requests for a batch read it once, and the heap holds one that is half built. */
    private final Object building = new Object();

    ResultIndexes(Batches batches) {
        this.batches = batches;
    }

    /** For a batch with all its results. Null if an index is of no use, and nothing has been handed on. */
    @Nullable
    Ending copy(BatchRecord batch, Selection selection, ResultSink sink, LongSupplier memoryBytes) throws IOException {
        boolean small = selection.filters()
                || selection.limit() <= MOST_FETCHED
                || selection.from() > Math.max(0, batch.jobs() - MOST_FETCHED);
        ResultIndex index = small && batch.jobs() * ResultIndex.BYTES_A_RESULT <= mostBytes ? indexOf(batch) : null;
        long[] spots = index == null ? null : index.candidates(selection, MOST_FETCHED + 1);
        if (spots == null || spots.length > MOST_FETCHED) {
            return null;
        }
        Map<Long, Integer> ranks = new HashMap<>();
        LongStream.of(spots).forEach(spot -> ranks.put(spot, ranks.size()));
        Selection ranked = new Selection(selection.id(), selection.only(), 0, selection.limit());
        try (SpotReader reader =
                        new SpotReader(batches.cluster, batches.cluster.topics().results());
                Picker picker = new Picker(ranked, sink, memoryBytes)) {
            reader.read(
                    spots,
                    result -> picker.add(
                            requireNonNull(ranks.get(Spot.of(result.partition(), result.offset()))),
                            selection.passes(result.value()) ? result.value() : null));
            picker.drain();
            return picker.hasAllOf(spots.length)
                    ? Ending.WHOLE
                    : Ending.deleted("Kafka has deleted results of batch " + batch.batch());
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
        try (TopicTail tail = new TopicTail(
                batches.cluster,
                batches.cluster.topics().results(),
                batch.start().resultsFrom())) {
            tail.catchUp(
                    result -> {
                        BatchPlace place = BatchPlace.from(result.headers(), JobHeaders.BATCH);
                        if (place != null && place.batch().equals(batch.batch()) && result.value() != null) {
                            index.add(place.index(), Spot.of(result.partition(), result.offset()), result.value());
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
        while (byBatch.size() >= MOST_INDEXES
                || byBatch.values().stream().mapToLong(ResultIndex::bytes).sum() + bytes > mostBytes) {
            byBatch.remove(byBatch.keySet().iterator().next());
        }
    }
}

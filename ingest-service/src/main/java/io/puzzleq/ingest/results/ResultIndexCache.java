package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.RecordFetcher;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.record.PackedPosition;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Serves small selections from a finished batch by an index of its results, and caches the indexes. It is safe for all
 * threads.
 */
public final class ResultIndexCache {
    /** For more results than this, reading the whole batch is faster than fetching each. */
    private static final int MAX_FETCHED = 10_000;

    private final ClusterConnection cluster;
    private final long maxBytes = Runtime.getRuntime().maxMemory() / 6;
    private final Cache<String, ResultIndex> byBatch = Caffeine.newBuilder()
            .maximumWeight(maxBytes >> 10)
            .weigher((String batch, ResultIndex index) -> kibibytes(index.jobs()))
            .executor(Runnable::run)
            .build();

    /**
     * Indexes are built one at a time, so that two requests for one batch read it once, and only one half-built index
     * is in the heap.
     */
    private final Object building = new Object();

    public ResultIndexCache(ClusterConnection cluster) {
        this.cluster = cluster;
    }

    /** The batch must have all its results. Returns null, with nothing sent to the sink, if an index would not help. */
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
        try (RecordFetcher reader = new RecordFetcher(cluster, cluster.topics().results());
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

    private @Nullable ResultIndex indexOf(BatchRecord batch) throws IOException {
        ResultIndex index = byBatch.getIfPresent(batch.batch());
        if (index != null) {
            return index;
        }
        synchronized (building) {
            index = byBatch.getIfPresent(batch.batch());
            return index != null ? index : build(batch);
        }
    }

    private @Nullable ResultIndex build(BatchRecord batch) throws IOException {
        makeRoom(kibibytes(batch.jobs()));
        ResultIndex index = new ResultIndex((int) batch.jobs());
        try (TopicReader topicReader = new TopicReader(
                cluster, cluster.topics().results(), batch.start().resultsFrom())) {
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
        byBatch.put(batch.batch(), index);
        return index;
    }

    /** Evicts before the new index is allocated. That bounds the heap, and the cache then has no cause to reject it. */
    private void makeRoom(int kibibytes) {
        var eviction = byBatch.policy().eviction().orElseThrow();
        long maximum = eviction.getMaximum();
        eviction.setMaximum(Math.max(0, maximum - kibibytes));
        eviction.setMaximum(maximum);
    }

    /** Rounds up, so that the indexes of tiny batches count too. */
    private static int kibibytes(long jobs) {
        return (int) (jobs * ResultIndex.BYTES_PER_RESULT >> 10) + 1;
    }
}

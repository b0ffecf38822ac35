package io.puzzleq.ingest.statistics;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.store.BatchStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Reads the statistics of batches. It remembers how far it has read each, so a call reads only new results, and a batch of any size
 * is read over several short calls. It is safe for all threads.
 */
public final class StatisticsReader {
    private static final Duration MAX_READING_TIME = Duration.ofSeconds(2);
    private static final int MAX_BATCHES = 200;

    private final BatchStore store;
    private final Cache<String, Reading> byBatch = Caffeine.newBuilder()
            .maximumSize(MAX_BATCHES)
            .executor(Runnable::run)
            .build();

    public StatisticsReader(BatchStore store) {
        this.store = store;
    }

    public ObjectNode read(BatchRecord batch) throws IOException {
        return byBatch.get(batch.batch(), id -> new Reading(batch.start().resultsFrom()))
                .goOn(batch);
    }

    private final class Reading {
        private final BatchStatistics statistics = new BatchStatistics();
        private List<Long> offsets;

        Reading(List<Long> offsets) {
            this.offsets = offsets;
        }

        synchronized ObjectNode goOn(BatchRecord batch) throws IOException {
            BooleanSupplier hasAll = () -> batch.isClosed() && statistics.results() >= batch.jobs();
            if (hasAll.getAsBoolean()) {
                return statistics.toJson(batch.jobs(), true);
            }
            ClusterConnection cluster = store.cluster();
            try (TopicReader results = new TopicReader(cluster, cluster.topics().results(), offsets)) {
                long deadline = store.time().nanos() + MAX_READING_TIME.toNanos();
                BooleanSupplier isLate = () -> store.time().nanos() - deadline > 0;
                results.catchUp(result -> add(result, batch), () -> hasAll.getAsBoolean() || isLate.getAsBoolean());
                offsets = results.positions();
                return statistics.toJson(batch.jobs(), hasAll.getAsBoolean() || !isLate.getAsBoolean());
            }
        }

        private void add(ConsumerRecord<byte[], byte[]> result, BatchRecord batch) throws IOException {
            BatchJobKey key = BatchJobKey.from(result.headers(), JobHeaders.BATCH);
            if (key == null
                    || !key.batch().equals(batch.batch())
                    || result.value() == null
                    || batch.isClosed() && key.index() >= batch.jobs()) {
                return;
            }
            String millis = JobHeaders.text(result.headers(), JobHeaders.TIME_USED);
            statistics.add(
                    key.index(),
                    ParsedResult.parse(result.value()),
                    millis != null && millis.matches("\\d{1,18}") ? Long.valueOf(millis) : null);
        }
    }
}

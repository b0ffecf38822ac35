package io.puzzleq.kafka.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.kafka.status.BatchTallies;
import io.puzzleq.kafka.status.RateEstimator;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Follows the tally topic. It is safe for all threads, and looking up a batch never waits for a thread that is reading
 * Kafka.
 */
public final class TallyTopicReader implements AutoCloseable {
    private static final int MAX_CACHED_RATES = 1000;

    private final ClusterConnection cluster;
    private final StoredRecordParser parser;
    private final Map<String, BatchTallies> byBatch = new ConcurrentHashMap<>();
    private final Cache<String, RateEstimator> rates = Caffeine.newBuilder()
            .maximumSize(MAX_CACHED_RATES)
            .executor(Runnable::run)
            .build();
    private final Lock readLock = new ReentrantLock();
    private final TimeoutFailFast failFast;
    private @Nullable TopicReader topicReader;

    TallyTopicReader(ClusterConnection cluster, StoredRecordParser parser, TimeSource time) {
        this.cluster = cluster;
        this.parser = parser;
        failFast = new TimeoutFailFast(time::nanos);
    }

    public BatchTallies of(String batch) {
        return byBatch.getOrDefault(batch, BatchTallies.NONE);
    }

    public RateEstimator rate(String batch) {
        return requireNonNullElseGet(rates.getIfPresent(batch), RateEstimator::new);
    }

    /** Reads to the end of the topic, which may mean waiting for a dead worker's open transaction to time out. */
    public void catchUp() {
        readLock.lock();
        try {
            failFast.run(() -> topicReader().catchUp(this::apply));
        } finally {
            readLock.unlock();
        }
    }

    /** Reads up to the first open transaction. Does nothing if another thread is reading. */
    public void catchUpWithoutWaitingForWriters() {
        unlessBusy(open -> open.catchUpToFirstOpenTransaction(this::apply));
    }

    public void pollWithoutWaiting() {
        unlessBusy(open -> open.poll(Duration.ZERO, this::apply));
    }

    private void unlessBusy(Consumer<TopicReader> reading) {
        if (readLock.tryLock()) {
            try {
                reading.accept(topicReader());
            } finally {
                readLock.unlock();
            }
        }
    }

    private TopicReader topicReader() {
        if (topicReader == null) {
            topicReader = new TopicReader(cluster, cluster.topics().tallies(), List.of());
        }
        return topicReader;
    }

    private void apply(ConsumerRecord<byte[], byte[]> stored) {
        if (stored.value() == null && stored.key() != null) {
            String[] key = new String(stored.key(), UTF_8).split("/", 2);
            byBatch.computeIfPresent(key[0], (batch, tallies) -> {
                BatchTallies rest = tallies.without(key[key.length - 1]);
                return rest.tallies().isEmpty() ? null : rest;
            });
        }
        Tally tally = parser.parse(stored, Tally::parse);
        if (tally == null) {
            return;
        }
        BatchTallies tallies = of(tally.batch()).with(tally, stored.timestamp());
        byBatch.put(tally.batch(), tallies);
        rates.get(tally.batch(), batch -> new RateEstimator())
                .add(tallies.lastAtMillis(), tallies.sum(Tally::finished));
    }

    @Override
    public void close() {
        readLock.lock();
        try {
            if (topicReader != null) {
                topicReader.close();
                topicReader = null;
            }
        } finally {
            readLock.unlock();
        }
    }
}

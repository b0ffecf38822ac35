package io.puzzleq.ingest.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.ingest.status.BatchTallies;
import io.puzzleq.ingest.status.RateEstimator;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.Tally;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Follows the tally topic. Safe for all threads, and only reading Kafka takes the lock. */
public final class TallyTopicReader implements AutoCloseable {
    private static final int MAX_CACHED_RATES = 1000;

    private final ClusterConnection cluster;
    private final StoredRecordParser parser;
    private final Map<String, BatchTallies> byBatch = new ConcurrentHashMap<>();
    private final Map<String, RateEstimator> rates = new LinkedHashMap<>(16, 0.75f, true);
    private final Lock readLock = new ReentrantLock();
    private final SharedTimeout sharedTimeout = new SharedTimeout(System::nanoTime);
    private @Nullable TopicReader topicReader;

    TallyTopicReader(ClusterConnection cluster, StoredRecordParser parser) {
        this.cluster = cluster;
        this.parser = parser;
    }

    public BatchTallies of(String batch) {
        return byBatch.getOrDefault(batch, BatchTallies.NONE);
    }

    public RateEstimator.Estimate rate(String batch, long jobsLeft) {
        synchronized (rates) {
            return rates.getOrDefault(batch, new RateEstimator()).estimate(System.currentTimeMillis(), jobsLeft);
        }
    }

    /** May wait for a dead worker's open transaction. */
    public void catchUp() {
        readLock.lock();
        try {
            sharedTimeout.run(() -> topicReader().catchUp(this::apply));
        } finally {
            readLock.unlock();
        }
    }

    /** Waits for no writer, and for no other reader. */
    public void catchUpWithoutWaitingForWriters() {
        unlessBusy(open -> open.catchUpToFirstOpenTransaction(this::apply));
    }

    /** Takes what has arrived, without waiting for Kafka. */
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
        synchronized (rates) {
            rates.computeIfAbsent(tally.batch(), batch -> new RateEstimator())
                    .add(tallies.lastAtMillis(), tallies.sum(Tally::finished));
            if (rates.size() > MAX_CACHED_RATES) {
                rates.remove(rates.keySet().iterator().next());
            }
        }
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

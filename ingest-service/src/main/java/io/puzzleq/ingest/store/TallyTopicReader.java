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
    private static final int PACES_KEPT = 1000;

    private final ClusterConnection cluster;
    private final StoredRecordParser sieve;
    private final Map<String, BatchTallies> byBatch = new ConcurrentHashMap<>();
    private final Map<String, RateEstimator> paces = new LinkedHashMap<>(16, 0.75f, true);
    private final Lock reader = new ReentrantLock();
    private final SharedTimeout lastTimeout = new SharedTimeout(System::nanoTime);
    private @Nullable TopicReader tail;

    TallyTopicReader(ClusterConnection cluster, StoredRecordParser sieve) {
        this.cluster = cluster;
        this.sieve = sieve;
    }

    public BatchTallies of(String batch) {
        return byBatch.getOrDefault(batch, BatchTallies.NONE);
    }

    public RateEstimator.Estimate pace(String batch, long jobsLeft) {
        synchronized (paces) {
            return paces.getOrDefault(batch, new RateEstimator()).read(System.currentTimeMillis(), jobsLeft);
        }
    }

    /** May wait for a dead worker's open transaction. */
    public void catchUp() {
        reader.lock();
        try {
            lastTimeout.run(() -> tail().catchUp(this::note));
        } finally {
            reader.unlock();
        }
    }

    /** Waits for no writer, and for no other reader. */
    public void catchUpLoosely() {
        unlessBusy(open -> open.catchUpToFirstOpenTransaction(this::note));
    }

    /** Takes what has arrived, without waiting for Kafka. */
    public void takeArrivals() {
        unlessBusy(open -> open.poll(Duration.ZERO, this::note));
    }

    private void unlessBusy(Consumer<TopicReader> reading) {
        if (reader.tryLock()) {
            try {
                reading.accept(tail());
            } finally {
                reader.unlock();
            }
        }
    }

    private TopicReader tail() {
        if (tail == null) {
            tail = new TopicReader(cluster, cluster.topics().tallies(), List.of());
        }
        return tail;
    }

    private void note(ConsumerRecord<byte[], byte[]> stored) {
        if (stored.value() == null && stored.key() != null) {
            String[] key = new String(stored.key(), UTF_8).split("/", 2);
            byBatch.computeIfPresent(key[0], (batch, counts) -> {
                BatchTallies rest = counts.without(key[key.length - 1]);
                return rest.tallies().isEmpty() ? null : rest;
            });
        }
        Tally tally = sieve.parse(stored, Tally::parse);
        if (tally == null) {
            return;
        }
        BatchTallies counts = of(tally.batch()).with(tally, stored.timestamp());
        byBatch.put(tally.batch(), counts);
        synchronized (paces) {
            paces.computeIfAbsent(tally.batch(), batch -> new RateEstimator())
                    .note(counts.lastAtMillis(), counts.sum(Tally::finished));
            if (paces.size() > PACES_KEPT) {
                paces.remove(paces.keySet().iterator().next());
            }
        }
    }

    @Override
    public void close() {
        reader.lock();
        try {
            if (tail != null) {
                tail.close();
                tail = null;
            }
        } finally {
            reader.unlock();
        }
    }
}

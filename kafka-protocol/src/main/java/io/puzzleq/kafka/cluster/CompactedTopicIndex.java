package io.puzzleq.kafka.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.record.PackedPosition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the latest value of keys on a compacted topic. It reads the topic only when asked, and holds just the position of
 * each key's record. It is safe for all threads.
 */
public final class CompactedTopicIndex implements AutoCloseable {
    private final ClusterConnection cluster;
    private final String topic;
    private final Map<String, Long> positions = new HashMap<>();
    private @Nullable TopicReader reader;
    private @Nullable RecordFetcher fetcher;

    public CompactedTopicIndex(ClusterConnection cluster, String topic) {
        this.cluster = cluster;
        this.topic = topic;
    }

    /** Returns the values that were committed before this call. Keys that have none are left out. */
    public synchronized Map<String, byte[]> find(Collection<String> keys) {
        try {
            Map<String, byte[]> found = new HashMap<>();
            Map<String, Long> missing = Map.of();
            do {
                catchUp();
                // A record that is gone was replaced by a later one, or else retention has deleted it.
                missing.forEach(positions::remove);
                missing = fetch(keys, found);
            } while (!missing.isEmpty());
            return found;
        } catch (RuntimeException | OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    private void catchUp() {
        if (reader == null) {
            reader = new TopicReader(cluster, topic, List.of());
        }
        reader.catchUp(record -> positions.compute(
                keyOf(record),
                (key, before) ->
                        record.value() == null ? null : PackedPosition.of(record.partition(), record.offset())));
    }

    /** Returns the positions at which there was no record. */
    private Map<String, Long> fetch(Collection<String> keys, Map<String, byte[]> into) {
        Map<String, Long> wanted = keys.stream()
                .filter(key -> positions.containsKey(key) && !into.containsKey(key))
                .collect(Collectors.toMap(key -> key, key -> requireNonNull(positions.get(key))));
        if (!wanted.isEmpty()) {
            fetcher = fetcher == null ? new RecordFetcher(cluster, topic) : fetcher;
            fetcher.read(
                    wanted.values().stream().mapToLong(Long::longValue).toArray(),
                    record -> into.put(keyOf(record), record.value()));
            wanted.keySet().removeAll(into.keySet());
        }
        return wanted;
    }

    private static String keyOf(ConsumerRecord<byte[], byte[]> record) {
        return record.key() == null ? "" : new String(record.key(), UTF_8);
    }

    /** A later lookup reads the topic again from its start. */
    @Override
    public synchronized void close() {
        positions.clear();
        // Closing a consumer fails on a thread that is interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            if (reader != null) {
                reader.close();
            }
            if (fetcher != null) {
                fetcher.close();
            }
        } finally {
            reader = null;
            fetcher = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

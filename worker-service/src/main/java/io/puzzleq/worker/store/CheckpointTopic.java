package io.puzzleq.worker.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.CompactedTopicIndex;
import io.puzzleq.kafka.topic.Compression;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The checkpoints on their compacted topic. */
public final class CheckpointTopic implements CheckpointStore, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CheckpointTopic.class);

    /** The next checkpoint soon replaces one that could not be sent. */
    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(3);

    private static final Duration CLOSE_TIMEOUT = Duration.ofMillis(500);

    private final ClusterConnection cluster;
    private final Supplier<Compression> compression;
    private final CompactedTopicIndex index;
    private final AtomicBoolean isFailing = new AtomicBoolean();
    private @Nullable Producer<byte[], byte[]> producer;
    private Compression inUse = Compression.NONE;
    private boolean closed;

    public CheckpointTopic(ClusterConnection cluster, Supplier<Compression> compression) {
        this.cluster = cluster;
        this.compression = compression;
        index = new CompactedTopicIndex(cluster, cluster.topics().checkpoints());
    }

    @Override
    public byte @Nullable [] find(String key) {
        return index.find(List.of(key)).get(key);
    }

    @Override
    public CompletableFuture<?> put(String key, byte @Nullable [] value) {
        CompletableFuture<Boolean> stored = new CompletableFuture<>();
        try {
            producer()
                    .send(
                            new ProducerRecord<>(cluster.topics().checkpoints(), 0, key.getBytes(UTF_8), value),
                            (metadata, failure) -> complete(stored, failure));
        } catch (KafkaException | IllegalStateException e) {
            complete(stored, e);
        }
        return stored;
    }

    private void complete(CompletableFuture<Boolean> stored, @Nullable Exception failure) {
        boolean wasFailing = isFailing.getAndSet(failure != null);
        if (failure == null) {
            stored.complete(true);
            return;
        }
        if (!wasFailing) {
            LOG.warn("can't save searches for now, so a stop would lose their latest work: {}", failure.toString());
        }
        stored.completeExceptionally(failure);
    }

    /** A producer that has failed is replaced, because its network thread may have died. */
    private synchronized Producer<byte[], byte[]> producer() {
        if (closed) {
            throw new IllegalStateException("the worker is stopping");
        }
        if (producer != null && (inUse != compression.get() || isFailing.get())) {
            producer.close(CLOSE_TIMEOUT);
            producer = null;
        }
        if (producer == null) {
            inUse = compression.get();
            producer = cluster.settings().plainProducer(inUse, SEND_TIMEOUT);
        }
        return producer;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (producer != null) {
                producer.close(CLOSE_TIMEOUT);
            }
        }
        index.close();
    }
}

package io.puzzleq.worker;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.DeploymentSettings;
import io.puzzleq.kafka.record.NewerFormatException;
import io.puzzleq.kafka.topic.Compression;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the batch topic to learn which batches are cancelled, and the deployment's settings. */
final class BatchTopicFollower {
    private static final Logger LOG = LoggerFactory.getLogger(BatchTopicFollower.class);
    private static final Duration POLL = Duration.ofSeconds(10);

    private final Set<String> cancelled = ConcurrentHashMap.newKeySet();
    private final TopicReader topicReader;
    private final Semaphore changes = new Semaphore(0);
    private volatile DeploymentSettings settings = DeploymentSettings.DEFAULT;

    /** Reads to the end first, so that a new worker solves nothing that is already cancelled. */
    BatchTopicFollower(ClusterConnection cluster) {
        topicReader = new TopicReader(cluster, cluster.topics().batches(), List.of());
        try {
            topicReader.catchUp(this::apply);
        } catch (RuntimeException e) {
            topicReader.close();
            throw e;
        }
    }

    Compression compression() {
        return settings.compression();
    }

    boolean isCancelled(String batch) {
        return cancelled.contains(batch);
    }

    void follow() throws InterruptedException {
        try (topicReader) {
            while (true) {
                try {
                    topicReader.poll(POLL, this::apply);
                } catch (WakeupException stopped) {
                    return;
                } catch (KafkaException | OutOfMemoryError e) {
                    LOG.warn("can't read cancellations for now: {}", e.toString());
                    Thread.sleep(1000);
                }
            }
        }
    }

    void stop() {
        topicReader.wakeUp();
    }

    /** Returns whether a record has come since the last call. It is for one thread. */
    boolean awaitChange(Duration timeout) throws InterruptedException {
        return changes.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void apply(ConsumerRecord<byte[], byte[]> record) {
        if (changes.availablePermits() == 0) {
            changes.release();
        }
        if (DeploymentSettings.isStoredIn(record)) {
            settings = DeploymentSettings.parse(record);
            return;
        }
        try {
            BatchRecord batch = BatchRecord.parse(record.value());
            if (batch != null && batch.cancelled()) {
                cancelled.add(batch.batch());
            }
        } catch (NewerFormatException e) {
            LOG.warn("this worker can't tell whether a batch is cancelled: {}", e.getMessage());
        }
    }
}

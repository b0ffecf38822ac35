package io.puzzleq.worker;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.NewerFormatException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the batch topic to learn which batches are cancelled. */
final class CancelledBatches {
    private static final Logger LOG = LoggerFactory.getLogger(CancelledBatches.class);
    private static final Duration POLL = Duration.ofMillis(200);

    private final Set<String> cancelled = ConcurrentHashMap.newKeySet();
    private final TopicReader topicReader;
    private volatile boolean stopping;

    /** Reads to the end first, so that a new worker solves nothing that is already cancelled. */
    CancelledBatches(ClusterConnection cluster) {
        topicReader = new TopicReader(cluster, cluster.topics().batches(), List.of());
        try {
            topicReader.catchUp(this::apply);
        } catch (RuntimeException e) {
            topicReader.close();
            throw e;
        }
    }

    boolean contains(String batch) {
        return cancelled.contains(batch);
    }

    void follow() throws InterruptedException {
        try (topicReader) {
            while (!stopping) {
                try {
                    topicReader.poll(POLL, this::apply);
                } catch (KafkaException | OutOfMemoryError e) {
                    LOG.warn("can't read cancellations for now: {}", e.toString());
                    Thread.sleep(1000);
                }
            }
        }
    }

    void stop() {
        stopping = true;
    }

    private void apply(ConsumerRecord<byte[], byte[]> record) {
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

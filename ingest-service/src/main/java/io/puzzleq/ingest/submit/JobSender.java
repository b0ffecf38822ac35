package io.puzzleq.ingest.submit;

import io.puzzleq.ingest.store.BatchWriter;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.topic.TopicInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Sends a batch's jobs to the partitions of its job topic, and keeps track of where they end. */
final class JobSender {
    /** The producer holds a record batch for each partition, in each of the service's uploads. This bounds one upload's. */
    private static final int MAX_BUFFERED_BYTES = 1 << 20;

    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(30);

    private final BatchWriter writer;
    private final String topic;
    private final int firstPartition;

    /** For each partition, the latest send in the open transaction. */
    private final List<@Nullable Future<RecordMetadata>> latest;

    JobSender(BatchWriter writer, String batch, TopicInfo topic) {
        this.writer = writer;
        this.topic = topic.name();
        firstPartition = Math.floorMod(batch.hashCode(), topic.partitions());
        latest = new ArrayList<>(Collections.nCopies(topic.partitions(), null));
    }

    static int recordBatchBytes(TopicInfo topic) {
        return Math.min(
                topic.maxRecordBytes(),
                Math.max(BatchWriter.MIN_RECORD_BATCH_BYTES, MAX_BUFFERED_BYTES / topic.partitions()));
    }

    /** Jobs go round-robin, because hashed keys would give some workers more of a small batch than others. */
    void send(BatchJobKey key, PreparedJob job) {
        int partition = (int) ((firstPartition + key.index()) % latest.size());
        latest.set(partition, writer.send(job.toRecord(topic, partition, key)));
    }

    /** Waits for the jobs that were sent, and returns the offset after the batch's last job in each partition. */
    List<Long> jobsUntil(List<Long> before) {
        writer.flush();
        List<Long> until = new ArrayList<>();
        for (int partition = 0; partition < latest.size(); partition++) {
            Future<RecordMetadata> sent = latest.set(partition, null);
            long known = partition < before.size() ? before.get(partition) : 0;
            until.add(
                    sent == null
                            ? known
                            : KafkaFailures.await(sent, SEND_TIMEOUT).offset() + 1);
        }
        return until;
    }
}

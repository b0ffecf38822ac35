package io.puzzleq.ingest.store;

import io.puzzleq.ingest.submit.PreparedJob;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The one writer of a batch. Making one fences the last, so what the ledger says afterwards can't change under us. It
 * is never rebuilt after a failure, which would fence the newer writer in turn.
 */
public final class BatchWriter implements AutoCloseable {
    /** A record batch is open for each partition, in each of the service's uploads. These are for all together. */
    private static final int OPEN_BATCH_BYTES = 1 << 20;

    private static final int MIN_BATCH_BYTES = 16 << 10;

    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(30);

    private final TopicNames topics;
    private final String batch;
    private final Producer<byte[], byte[]> producer;

    /** By partition, the latest send of the open transaction. */
    private final List<@Nullable Future<RecordMetadata>> latest = new ArrayList<>();

    private String jobTopic = "";
    private int firstPartition;
    private boolean open;

    /** For changing the batch's record alone. */
    public BatchWriter(ClusterConnection cluster, String batch) {
        this(cluster, batch, new TopicInfo("", 1, MIN_BATCH_BYTES));
    }

    public BatchWriter(ClusterConnection cluster, String batch, TopicInfo like) {
        this.batch = batch;
        topics = cluster.topics();
        int batchBytes = Math.max(MIN_BATCH_BYTES, OPEN_BATCH_BYTES / like.partitions());
        producer = cluster.settings()
                .producer(topics.batchTransactionalId(batch), Math.min(batchBytes, like.maxRecordBytes()));
        try {
            producer.initTransactions();
        } catch (RuntimeException e) {
            producer.close(Duration.ZERO);
            throw e;
        }
    }

    /** Once, before the first job. */
    public void aimAt(TopicInfo topic) {
        jobTopic = topic.name();
        latest.addAll(Collections.nCopies(topic.partitions(), null));
        firstPartition = Math.floorMod(batch.hashCode(), topic.partitions());
    }

    /** Round-robin, since hashed keys would give some workers more of a small batch than others. */
    public void send(BatchJobKey place, PreparedJob job) {
        begin();
        int partition = (int) ((firstPartition + place.index()) % latest.size());
        latest.set(partition, producer.send(job.toRecord(jobTopic, partition, place)));
    }

    private void begin() {
        if (!open) {
            producer.beginTransaction();
            open = true;
        }
    }

    /** Waits for the jobs sent, and moves the offsets after the batch's last job in each partition. */
    public List<Long> jobsUntil(List<Long> before) {
        TransactionCommitter.flush(producer);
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

    /** Commits the record together with the jobs sent since the last one. */
    public void commit(BatchRecord record) {
        begin();
        producer.send(record.toRecord(topics));
        commit();
    }

    public void remove(BatchRecord record, List<Tally> tallies) {
        begin();
        producer.send(record.asDeleted().toRecord(topics));
        tallies.forEach(tally -> producer.send(tally.tombstone(topics)));
    }

    public void commit() {
        TransactionCommitter.commit(producer);
        open = false;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}

package io.puzzleq.kafka.store;

import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchEvent;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.DeploymentSettings;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The transactional producer that is the only writer of a batch. Creating one fences the previous writer, so a record
 * that is read afterwards can't change until this writer changes it. A submit must not simply replace a writer that
 * has failed, because that would fence a newer submit in turn.
 */
public final class BatchWriter implements AutoCloseable {
    private final TopicNames topics;
    private final Producer<byte[], byte[]> producer;
    private final Duration flushTimeout;
    private boolean open;

    BatchWriter(
            ClusterConnection cluster,
            String batch,
            KafkaSettings.Batching batching,
            Compression compression,
            @Nullable Duration transactionTime) {
        flushTimeout = transactionTime == null ? Duration.ZERO : transactionTime;
        topics = cluster.topics();
        producer =
                cluster.settings().producer(topics.batchTransactionalId(batch), batching, compression, transactionTime);
        try {
            producer.initTransactions();
        } catch (RuntimeException e) {
            producer.close(Duration.ZERO);
            throw e;
        }
    }

    /** Begins a transaction, unless one is open. */
    public void begin() {
        if (!open) {
            producer.beginTransaction();
            open = true;
        }
    }

    /** Adds a record to the open transaction, and begins one if there is none. Within one, any thread may call this. */
    public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record) {
        begin();
        return producer.send(record);
    }

    public void flush() {
        TransactionCommitter.flush(producer, flushTimeout);
    }

    /** Commits the batch's record together with the jobs that were sent since the last commit. */
    public void commit(BatchRecord record) {
        send(record.toRecord(topics));
        commit();
    }

    /** Adds an event to the open transaction, so that it is seen exactly if the batch's record changes. */
    public void send(BatchEvent event, BatchRecord batch) {
        send(event.toRecord(topics, batch.start().origin().eventHeaders()));
    }

    void commit(DeploymentSettings settings) {
        send(settings.toRecord(topics));
        commit();
    }

    /** Marks the batches as deleted and removes their tallies, in one transaction. */
    public void delete(List<BatchSnapshot> batches, String by, Instant now) {
        for (BatchSnapshot batch : batches) {
            send(BatchEvent.of(BatchEvent.Type.DELETED, batch.record(), now, by, batch.outcome()), batch.record());
            send(batch.record().asDeleted().toRecord(topics));
            batch.tallies().tallies().forEach(tally -> send(tally.tombstone(topics)));
        }
        commit();
    }

    private void commit() {
        TransactionCommitter.commit(producer);
        open = false;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}

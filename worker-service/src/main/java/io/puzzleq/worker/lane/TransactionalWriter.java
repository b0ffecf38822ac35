package io.puzzleq.worker.lane;

import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.record.PositionCopy;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.metrics.WorkEventLog;
import io.puzzleq.worker.metrics.WorkerMetrics;
import io.puzzleq.worker.record.OutputTopics;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A lane's producer, which commits results, replies, dead letters, tallies, consumed offsets and their copies together.
 *
 * <p>After any exception it is closed and replaced, never aborted. That one path serves an abortable error, a commit
 * with an unknown outcome and an expired producer id alike: the successor has the same transactional id, so starting
 * it makes the broker settle whatever this one left open.
 */
public final class TransactionalWriter implements AutoCloseable {
    private final Producer<byte[], byte[]> producer;
    private final ReplySender replies;
    private final TallyAccumulator tallies = new TallyAccumulator();
    private final WorkerMetrics.Counts counts = new WorkerMetrics.Counts();
    private final WorkEventLog.PendingEvents events = new WorkEventLog.PendingEvents();
    private OutputTopics outputs;
    private @Nullable Deployment lastDeployment;

    private boolean open;
    private int sent;

    TransactionalWriter(Producer<byte[], byte[]> producer, OutputTopics outputs, ReplyTopics replyTopics) {
        this.producer = producer;
        replies = new ReplySender(producer, outputs.topics(), replyTopics);
        this.outputs = outputs;
        try {
            producer.initTransactions();
        } catch (RuntimeException e) {
            producer.close(Duration.ZERO);
            throw e;
        }
    }

    public OutputTopics outputs() {
        return outputs;
    }

    void updatePartitionCounts(Deployment deployment) {
        if (deployment != lastDeployment) {
            lastDeployment = deployment;
            outputs = outputs.withPartitionsOf(deployment);
        }
    }

    public boolean isOpen() {
        return open;
    }

    /** How many records the open transaction holds. */
    int sent() {
        return sent;
    }

    private void begin() {
        if (!open) {
            open = true;
            producer.beginTransaction();
        }
    }

    /** A failed send makes the commit fail, so callers need not wait for it. */
    Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record) {
        begin();
        sent++;
        return producer.send(record);
    }

    public void publish(ResultRecords resultRecords) {
        Future<RecordMetadata> result = send(resultRecords.result());

        replies.addIfAsked(resultRecords.result());
        if (resultRecords.deadLetter() != null) {
            send(resultRecords.deadLetter());
        }
        if (resultRecords.batch() != null) {
            tallies.count(resultRecords.batch(), resultRecords, result);
        }
        counts.add(resultRecords.kind(), resultRecords.status());
        events.add(resultRecords);
    }

    /**
     * The group's generation fences a lane that has lost its partitions and doesn't know it yet.
     *
     * @param checkTopicIds throws if a topic that the jobs came from has been replaced. Kafka itself doesn't check that
     */
    void commit(
            Map<TopicPartition, OffsetAndMetadata> offsets,
            Deployment deployment,
            ConsumerGroupMetadata group,
            Runnable checkTopicIds,
            WorkerMetrics metrics) {
        begin();
        replies.sendWaiting();
        producer.sendOffsetsToTransaction(offsets, group);
        checkTopicIds.run();
        if (tallies.awaitsOffsets()) {
            TransactionCommitter.flush(producer);
        }
        // Positions and tallies are sent last, because an open transaction on their one partition delays every reader.
        offsets.forEach((partition, commit) -> producer.send(PositionCopy.of(deployment, partition, commit)
                .toRecord(outputs.topics(), PositionCopy.key(partition))));
        for (Tally tally : tallies.takeChanges()) {
            producer.send(tally.toRecord(outputs.topics()));
        }
        TransactionCommitter.commit(producer);

        open = false;
        sent = 0;
        metrics.committed(counts);
        metrics.log.committed(events);
    }

    /** Whether the failure is the fault of a reply topic, which is then left out for a while. */
    boolean hasFailedByReplyTopic(Throwable failure) {
        return replies.isCauseOf(failure);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}

package io.puzzleq.worker.lane;

import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The partitions that a lane owns, their unfinished jobs, and what may be committed. It is plain state with no I/O, and
 * a {@link LaneClients} keeps it in step with Kafka.
 */
public interface AssignmentState {
    /** The partition is now ours, and its records will come from the committed offset on. */
    void assign(TopicPartition partition, CommitMetadata from);

    /**
     * @param position the offset after these records, and after any transaction markers and aborted records that follow
     */
    void addRecords(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position);

    /** Says that Kafka has more records of the partition than those just added. */
    default void expectMoreRecords(TopicPartition partition) {}

    /** Tests whether more records should be fetched for a partition. */
    Predicate<TopicPartition> partitionsWithRoom();

    /**
     * Removes this worker's attempts from running jobs. It is about to give the partitions up, and an attempt that
     * stayed would count as a crash.
     */
    void clearRunningAttempts(Collection<TopicPartition> partitions);

    void remove(Collection<TopicPartition> partitions);

    /** Whether it has no unfinished job. */
    boolean isEmpty();

    boolean hasChanges();

    /**
     * Returns the commits that have changed since the last call. If committing them fails, the caller must remove all
     * partitions.
     */
    Map<TopicPartition, CommitMetadata> takeChanges();
}

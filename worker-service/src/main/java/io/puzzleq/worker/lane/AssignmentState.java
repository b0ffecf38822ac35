package io.puzzleq.worker.lane;

import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** What a lane owns, has open and may commit. It is plain state, which a {@link LaneSession} keeps in step with Kafka. */
public interface AssignmentState {
    /** The partition is ours, and its records will come from the bookmark's offset on. */
    void assign(TopicPartition partition, CommitMetadata from);

    /** @param position after these records, and after any transaction markers and aborted records that follow */
    void addRecords(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position);

    /** Which of its partitions to fetch more of, as things stand. */
    Predicate<TopicPartition> partitionsWithRoom();

    /** We are alive, and about to let these go, so our starts must not look like deaths. */
    void clearRunningAttempts(Collection<TopicPartition> partitions);

    void remove(Collection<TopicPartition> partitions);

    /** Whether it has no unfinished job. */
    boolean isEmpty();

    boolean hasChanges();

    /** The bookmarks that have changed since the last call. If their commit fails, all must be forgotten. */
    Map<TopicPartition, CommitMetadata> takeChanges();
}

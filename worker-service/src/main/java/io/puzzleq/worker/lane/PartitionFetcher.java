package io.puzzleq.worker.lane;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Fills a lane's holdings from one consumer: each partition from its committed bookmark on, while there is room. */
final class PartitionFetcher {
    /** A dead owner's open transaction holds back a bookmark until it times out, and the lane has other work. */
    private static final Duration COMMITTED_OFFSETS_TIMEOUT = Duration.ofMillis(500);

    private static final long SKIP_CHECK_INTERVAL_NANOS = 1_000_000_000;

    final Consumer<byte[], ByteBuffer> consumer;

    private final AssignmentState state;

    /** Assigned, and paused until their bookmarks are read. */
    private final Set<TopicPartition> awaitingCommit = new HashSet<>();

    /** Of the other partitions, how far the holdings have been filled. */
    private final Map<TopicPartition, Long> positions = new HashMap<>();

    private final Set<TopicPartition> paused = new HashSet<>();
    private long skipCheckedAt = System.nanoTime();

    PartitionFetcher(Consumer<byte[], ByteBuffer> consumer, AssignmentState state) {
        this.consumer = consumer;
        this.state = state;
    }

    void onAssigned(Collection<TopicPartition> partitions) {
        awaitingCommit.addAll(partitions);
        paused.addAll(partitions);
        consumer.pause(partitions); // they arrive unpaused
    }

    void onRemoved(Collection<TopicPartition> partitions) {
        state.remove(partitions);
        awaitingCommit.removeAll(partitions);
        paused.removeAll(partitions);
        positions.keySet().removeAll(partitions);
    }

    /** Ending a transaction doesn't move the consumer, so after a failure all starts again from the bookmarks. */
    void rewind() {
        List<TopicPartition> partitions = List.copyOf(positions.keySet());
        onRemoved(partitions);
        awaitingCommit.addAll(partitions);
    }

    /** It polls even with no room, paused, to stay in the group. Returns whether anything came. */
    boolean poll(Duration wait, Deployment deployment) {
        boolean readCommits = !awaitingCommit.isEmpty() && readCommitMetadata(deployment);
        pauseFullPartitions();
        ConsumerRecords<byte[], ByteBuffer> polled = consumer.poll(wait);
        Set<TopicPartition> partitions = new HashSet<>(polled.partitions());
        partitions.addAll(polled.nextOffsets().keySet());
        for (TopicPartition partition : partitions) {
            List<ConsumerRecord<byte[], ByteBuffer>> records = polled.records(partition);
            OffsetAndMetadata next = polled.nextOffsets().get(partition);
            add(
                    partition,
                    records,
                    next != null
                            ? next.offset()
                            : records.get(records.size() - 1).offset() + 1);
        }
        if (System.nanoTime() - skipCheckedAt > SKIP_CHECK_INTERVAL_NANOS) {
            skipCheckedAt = System.nanoTime();
            List.copyOf(positions.keySet()).forEach(this::skipDeletedRecords);
        }
        return readCommits || !partitions.isEmpty();
    }

    private void add(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
        requireNonNull(positions.put(partition, position));
        state.addRecords(partition, records, position);
    }

    /** The consumer passes over deleted records without a word, and they would count as lag for ever. */
    private void skipDeletedRecords(TopicPartition partition) {
        try {
            long position = consumer.position(partition, Duration.ZERO);
            if (position != requireNonNull(positions.get(partition))) {
                add(partition, List.of(), position);
            }
        } catch (TimeoutException stillLooking) {
            skipCheckedAt = System.nanoTime();
        }
    }

    private boolean readCommitMetadata(Deployment deployment) {
        consumer.pause(awaitingCommit);
        paused.addAll(awaitingCommit);
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            committed = consumer.committed(Set.copyOf(awaitingCommit), COMMITTED_OFFSETS_TIMEOUT);
        } catch (TimeoutException notYet) {
            return false;
        }
        for (TopicPartition partition : awaitingCommit) {
            CommitMetadata commitMetadata =
                    CommitMetadata.of(committed.get(partition), deployment.id(partition.topic()));
            consumer.seek(partition, commitMetadata.offset());
            positions.put(partition, commitMetadata.offset());
            state.assign(partition, commitMetadata);
        }
        awaitingCommit.clear();
        return true;
    }

    private void pauseFullPartitions() {
        List<TopicPartition> full = new ArrayList<>();
        List<TopicPartition> drained = new ArrayList<>();
        Predicate<TopicPartition> hasRoom = state.partitionsWithRoom();
        for (TopicPartition partition : positions.keySet()) {
            if (hasRoom.test(partition) ? paused.remove(partition) : paused.add(partition)) {
                (paused.contains(partition) ? full : drained).add(partition);
            }
        }
        consumer.pause(full);
        consumer.resume(drained);
    }

    /** Whether the holdings know of every partition that is ours. */
    boolean hasReadAllCommits() {
        return awaitingCommit.isEmpty();
    }
}

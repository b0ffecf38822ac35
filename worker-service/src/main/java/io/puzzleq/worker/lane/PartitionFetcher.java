package io.puzzleq.worker.lane;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.time.TimeSource;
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
import org.jspecify.annotations.Nullable;

/**
 * Fetches records from one consumer into a lane's state. Each partition starts at its committed offset, and is paused
 * while the state has no room for it. After some seconds without work, all are paused until a {@link RecordWatch} sees more.
 */
final class PartitionFetcher {
    /**
     * A dead owner's open transaction blocks reading its committed offsets until it times out. The lane has other work,
     * so it waits only briefly.
     */
    private static final Duration COMMITTED_OFFSETS_TIMEOUT = Duration.ofMillis(500);

    private static final long SKIP_CHECK_INTERVAL_NANOS = 1_000_000_000;

    /** A lag of up to this may be only transaction markers. */
    private static final long MAX_LAG_OF_MARKERS = 16;

    private static final long IDLE_NANOS = 3_000_000_000L;

    /** An idle lane notices a rebalance or a stop after at most this time. It notices records at once. */
    private static final Duration IDLE_WAIT = Duration.ofMillis(300);

    final Consumer<byte[], ByteBuffer> consumer;

    private final AssignmentState state;
    private final KafkaClientFactory clients;
    private final TimeSource time;

    /** These partitions are assigned, and stay paused until their commits have been read. */
    private final Set<TopicPartition> awaitingCommit = new HashSet<>();

    /** For each of the other partitions, the offset up to which the state has its records. */
    private final Map<TopicPartition, Long> positions = new HashMap<>();

    private final Set<TopicPartition> everAssigned = new HashSet<>();

    /** Commits that the group had lost, or that may have no copy. Committing them again brings the group and the copy level. */
    final Map<TopicPartition, OffsetAndMetadata> restoredCommits = new HashMap<>();

    private final Set<TopicPartition> paused = new HashSet<>();
    private long skipCheckedAt;
    private long busyAt;
    private @Nullable RecordWatch watch;

    PartitionFetcher(
            Consumer<byte[], ByteBuffer> consumer, AssignmentState state, KafkaClientFactory clients, TimeSource time) {
        this.clients = clients;
        this.consumer = consumer;
        this.state = state;
        this.time = time;
        skipCheckedAt = time.nanos();
        busyAt = skipCheckedAt;
    }

    void onAssigned(Collection<TopicPartition> partitions) {
        stopWatching();
        awaitingCommit.addAll(partitions);
        paused.addAll(partitions);
        consumer.pause(partitions); // Kafka assigns partitions unpaused.
    }

    void onRemoved(Collection<TopicPartition> partitions) {
        stopWatching();
        state.remove(partitions);
        awaitingCommit.removeAll(partitions);
        paused.removeAll(partitions);
        positions.keySet().removeAll(partitions);
        restoredCommits.keySet().removeAll(partitions);
    }

    /**
     * An aborted transaction doesn't rewind the consumer, so after a failure every partition starts again from its
     * commit.
     */
    void rewind() {
        List<TopicPartition> partitions = List.copyOf(positions.keySet());
        onRemoved(partitions);
        awaitingCommit.addAll(partitions);
    }

    /** Polls even if every partition is paused, to stay in the group. Returns whether anything changed. */
    boolean poll(Duration wait, Deployment deployment) {
        boolean readCommits = !awaitingCommit.isEmpty() && readCommitMetadata(deployment);
        watchIfIdle();
        pauseFullPartitions();
        ConsumerRecords<byte[], ByteBuffer> polled = consumer.poll(isWatching() ? Duration.ZERO : wait);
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
            if (consumer.currentLag(partition).orElse(0) > MAX_LAG_OF_MARKERS) {
                state.expectMoreRecords(partition);
            }
        }
        if (time.nanos() - skipCheckedAt > SKIP_CHECK_INTERVAL_NANOS) {
            skipCheckedAt = time.nanos();
            List.copyOf(positions.keySet()).forEach(this::skipDeletedRecords);
        }
        return readCommits || !partitions.isEmpty();
    }

    private void watchIfIdle() {
        if (!state.isEmpty() || state.hasChanges() || !awaitingCommit.isEmpty() || positions.isEmpty()) {
            stopWatching();
        } else if (watch == null && time.nanos() - busyAt > IDLE_NANOS) {
            watch = clients.watch(Map.copyOf(positions));
        }
        if (watch != null && watch.await(IDLE_WAIT)) {
            stopWatching();
        }
    }

    private void stopWatching() {
        busyAt = time.nanos();
        RecordWatch stopped = watch;
        watch = null;
        if (stopped != null) {
            stopped.close();
        }
    }

    boolean isWatching() {
        return watch != null;
    }

    private void add(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
        stopWatching();
        requireNonNull(positions.put(partition, position));
        state.addRecords(partition, records, position);
    }

    /**
     * The consumer skips deleted records silently. Unless the state learns the new position, they count as lag for
     * ever.
     */
    private void skipDeletedRecords(TopicPartition partition) {
        try {
            long position = consumer.position(partition, Duration.ZERO);
            if (position != requireNonNull(positions.get(partition))) {
                add(partition, List.of(), position);
            }
        } catch (TimeoutException stillLooking) {
            skipCheckedAt = time.nanos();
        }
    }

    private boolean readCommitMetadata(Deployment deployment) {
        consumer.pause(awaitingCommit);
        paused.addAll(awaitingCommit);
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            committed = new HashMap<>(consumer.committed(Set.copyOf(awaitingCommit), COMMITTED_OFFSETS_TIMEOUT));
        } catch (TimeoutException notYet) {
            return false;
        }
        restoreLostCommits(committed);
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

    /**
     * The group's own offset wins wherever it has one, so that an operator can rewind or skip. Our copy serves if the offset
     * is gone, and gives back the metadata if the offset is still the same.
     */
    private void restoreLostCommits(Map<TopicPartition, OffsetAndMetadata> committed) {
        List<TopicPartition> inDoubt = awaitingCommit.stream()
                .filter(partition -> !CommitMetadata.isIn(committed.get(partition)))
                .toList();
        Map<TopicPartition, OffsetAndMetadata> copies = inDoubt.isEmpty() ? Map.of() : clients.positionCopies(inDoubt);
        copies.forEach((partition, copy) -> {
            OffsetAndMetadata own = committed.get(partition);
            if (own == null || own.offset() == copy.offset()) {
                committed.put(partition, copy);
            }
        });
        for (TopicPartition partition : awaitingCommit) {
            OffsetAndMetadata own = committed.get(partition);
            boolean isNew = everAssigned.add(partition);
            if (own != null && (isNew || inDoubt.contains(partition))) {
                restoredCommits.put(partition, own);
            }
        }
    }

    private void pauseFullPartitions() {
        List<TopicPartition> full = new ArrayList<>();
        List<TopicPartition> drained = new ArrayList<>();
        Predicate<TopicPartition> hasRoom = isWatching() ? partition -> false : state.partitionsWithRoom();
        for (TopicPartition partition : positions.keySet()) {
            if (hasRoom.test(partition) ? paused.remove(partition) : paused.add(partition)) {
                (paused.contains(partition) ? full : drained).add(partition);
            }
        }
        consumer.pause(full);
        consumer.resume(drained);
    }

    /** Whether the state knows of every partition that we own. */
    boolean hasReadAllCommits() {
        return awaitingCommit.isEmpty();
    }
}

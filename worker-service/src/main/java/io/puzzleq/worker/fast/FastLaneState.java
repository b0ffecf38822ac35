package io.puzzleq.worker.fast;

import static java.util.Objects.requireNonNull;

import io.puzzleq.worker.lane.AssignmentState;
import io.puzzleq.worker.lane.QueueScheduler;
import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The records that a fast lane has polled and not finished. Those of each queue are finished in the order in which they
 * came.
 */
public final class FastLaneState implements AssignmentState {
    /**
     * After a partition is assigned, attempts are committed for this many memory-heavy jobs. That is about as many as
     * one transaction can hold.
     */
    private static final int TRACKED_JOBS = 16;

    /**
     * A queue is paused once it has this much work buffered. That is twice as long as a fetch can wait on idle queues,
     * so the buffer never runs empty behind such a fetch.
     */
    private static final long MAX_BUFFERED_NANOS = 200_000_000;

    private static final long MAX_BUFFERED_BYTES = 2 << 20;
    /** Records that were expected may never come, as when their broker is away. */
    private static final int MAX_WAITS_FOR_RECORDS = 10;

    private static final int RECORD_OVERHEAD = 200;

    private static final class PartitionState {
        final QueueBuffer buffer;
        long next;

        /** This field and the next describe the job at {@code next}. */
        List<String> crashedAttempts = List.of();

        boolean started;
        int jobsToTrack = TRACKED_JOBS;
        boolean changed;

        PartitionState(QueueBuffer buffer) {
            this.buffer = buffer;
        }

        void moveTo(long offset) {
            if (offset != next) {
                next = offset;
                crashedAttempts = List.of();
                started = false;
                changed = true;
            }
        }
    }

    private static final class FetchedRecords {
        final PartitionState partition;
        final List<ConsumerRecord<byte[], ByteBuffer>> records;
        final long position;
        final long bytes;
        int finished;

        FetchedRecords(PartitionState partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
            this.partition = partition;
            this.records = records;
            this.position = position;
            long sum = 0;
            for (ConsumerRecord<byte[], ByteBuffer> record : records) {
                sum += record.serializedValueSize() + RECORD_OVERHEAD;
            }
            bytes = sum;
        }
    }

    /** The buffered records of one queue. The first one is the next to finish. */
    public final class QueueBuffer {
        final int queue;

        private final Deque<FetchedRecords> fetches = new ArrayDeque<>();
        private long nanosPerJob;

        /** It is above zero while more records are expected. */
        private int waitsLeft;

        private QueueBuffer(int queue) {
            this.queue = queue;
        }

        public @Nullable ConsumerRecord<byte[], ByteBuffer> first() {
            FetchedRecords fetch = fetches.peek();
            return fetch == null ? null : fetch.records.get(fetch.finished);
        }

        /**
         * Returns up to this many records from the start. It stops at a partition that tracks attempts differently, or
         * has a crashed attempt.
         */
        List<ConsumerRecord<byte[], ByteBuffer>> upTo(int count) {
            List<ConsumerRecord<byte[], ByteBuffer>> window = new ArrayList<>();
            for (FetchedRecords fetch : fetches) {
                if (!window.isEmpty()
                        && (fetch.partition.jobsToTrack > 0 != tracksAttempts()
                                || !fetch.partition.crashedAttempts.isEmpty())) {
                    break;
                }
                int end = Math.min(fetch.records.size(), fetch.finished + count - window.size());
                window.addAll(fetch.records.subList(fetch.finished, end));
            }
            return window;
        }

        List<String> crashedAttemptsOfFirst() {
            FetchedRecords fetch = fetches.element();
            PartitionState partition = fetch.partition;
            return partition.crashedAttempts.isEmpty()
                            || fetch.records.get(fetch.finished).offset() != partition.next
                    ? List.of()
                    : partition.crashedAttempts;
        }

        /**
         * Whether the first job's partition was assigned recently, perhaps because one of its jobs crashed the last
         * owner.
         */
        boolean tracksAttempts() {
            return fetches.element().partition.jobsToTrack > 0;
        }

        /** Makes the next commit record that this worker has started the first job. */
        void startFirst() {
            PartitionState partition = fetches.element().partition;
            partition.moveTo(requireNonNull(first()).offset());
            partition.started = true;
            partition.jobsToTrack = Math.max(0, partition.jobsToTrack - 1);
            partition.changed = true;
            changed = true;
        }

        /** Call this once the first job's result, or its forwarded copy, is in the open transaction. */
        public void finishFirst() {
            FetchedRecords fetch = fetches.element();
            fetch.partition.moveTo(fetch.records.get(fetch.finished++).offset() + 1);
            changed = true;
            dropFinishedFetches();
        }

        private void dropFinishedFetches() {
            for (FetchedRecords fetch = fetches.peek();
                    fetch != null && fetch.finished == fetch.records.size();
                    fetch = fetches.peek()) {
                fetches.remove().partition.moveTo(fetch.position);
                changed |= fetch.partition.changed;
            }
        }

        long nanosPerJob() {
            return nanosPerJob;
        }

        /**
         * @param nanos the elapsed time
         * @param threadNanos the time of all threads together
         */
        public void recordTime(int jobs, long nanos, long threadNanos) {
            scheduler.charge(queue, nanos);
            nanosPerJob = threadNanos / Math.max(1, jobs);
        }

        private boolean hasRoom() {
            long records = 0;
            long bytes = 0;
            for (FetchedRecords fetch : fetches) {
                records += fetch.records.size() - fetch.finished;
                bytes += fetch.bytes;
            }
            return bytes < MAX_BUFFERED_BYTES && records * nanosPerJob < MAX_BUFFERED_NANOS;
        }
    }

    private final String worker;
    private final List<String> topics;
    private final List<QueueBuffer> buffers = new ArrayList<>();
    private final QueueScheduler scheduler;
    private final Map<TopicPartition, PartitionState> owned = new HashMap<>();
    private boolean changed;

    /** @param topics the job topic of each queue */
    public FastLaneState(String worker, List<String> topics, QueueScheduler scheduler) {
        this.worker = worker;
        this.topics = topics;
        this.scheduler = scheduler;
        for (int queue = 0; queue < topics.size(); queue++) {
            buffers.add(new QueueBuffer(queue));
        }
    }

    /**
     * Returns the buffer whose turn it is, or null if the lane should wait for records. Quick jobs are finished as fast as they
     * are fetched, and Kafka fetches all queues alike. So the lane waits for an urgent queue's next records, while the other
     * buffers fill up and are paused.
     */
    public @Nullable QueueBuffer next() {
        IntPredicate hasRecords = it -> !buffers.get(it).fetches.isEmpty();
        scheduler.settle(hasRecords.or(it -> buffers.get(it).waitsLeft > 0));
        int queue = scheduler.next(it -> false, hasRecords, it -> 0);
        if (queue < 0) {
            return null;
        }
        for (QueueBuffer other : buffers) {
            if (other.waitsLeft > 0 && other.fetches.isEmpty() && scheduler.isWorthWaitingFor(other.queue, queue)) {
                other.waitsLeft--;
                return null;
            }
        }
        return buffers.get(queue);
    }

    boolean hasSeveralBusyQueues() {
        return buffers.stream().filter(buffer -> !buffer.fetches.isEmpty()).count() > 1;
    }

    @Override
    public void assign(TopicPartition partition, CommitMetadata from) {
        PartitionState state = new PartitionState(buffers.get(topics.indexOf(partition.topic())));
        state.next = from.offset();
        state.crashedAttempts = CommitMetadata.removeAttempt(from.open().getOrDefault(state.next, List.of()), worker);
        owned.put(partition, state);
    }

    @Override
    public void addRecords(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
        PartitionState state = requireNonNull(owned.get(partition));
        state.buffer.fetches.add(new FetchedRecords(state, records, position));
        state.buffer.dropFinishedFetches();
        state.buffer.waitsLeft = 0;
    }

    @Override
    public void expectMoreRecords(TopicPartition partition) {
        requireNonNull(owned.get(partition)).buffer.waitsLeft = MAX_WAITS_FOR_RECORDS;
    }

    @Override
    public Predicate<TopicPartition> partitionsWithRoom() {
        List<QueueBuffer> full =
                buffers.stream().filter(buffer -> !buffer.hasRoom()).toList();
        return partition -> full.isEmpty() || !full.contains(requireNonNull(owned.get(partition)).buffer);
    }

    /** There is nothing to clear, because a fast job that is started is finished before the lane polls again. */
    @Override
    public void clearRunningAttempts(Collection<TopicPartition> partitions) {}

    @Override
    public void remove(Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            PartitionState state = owned.remove(partition);
            if (state != null) {
                state.buffer.fetches.removeIf(fetch -> fetch.partition == state);
            }
        }
        buffers.forEach(QueueBuffer::dropFinishedFetches);
    }

    @Override
    public boolean isEmpty() {
        return buffers.stream().allMatch(buffer -> buffer.fetches.isEmpty());
    }

    @Override
    public boolean hasChanges() {
        return changed;
    }

    @Override
    public Map<TopicPartition, CommitMetadata> takeChanges() {
        Map<TopicPartition, CommitMetadata> changes = new HashMap<>();
        owned.forEach((partition, state) -> {
            if (state.changed) {
                changes.put(partition, commitMetadata(state));
                state.changed = false;
            }
        });
        changed = false;
        return changes;
    }

    private CommitMetadata commitMetadata(PartitionState state) {
        if (!state.started) {
            return CommitMetadata.at(state.next);
        }
        List<String> workers = CommitMetadata.addAttempt(state.crashedAttempts, worker);
        return new CommitMetadata(state.next + 1, new TreeMap<>(Map.of(state.next, workers)));
    }
}

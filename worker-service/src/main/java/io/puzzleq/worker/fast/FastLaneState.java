package io.puzzleq.worker.fast;

import static java.util.Objects.requireNonNull;

import io.puzzleq.worker.lane.AssignmentState;
import io.puzzleq.worker.lane.FairShareScheduler;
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
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The records that a fast lane has polled and not finished. Each queue's are finished in the order they came. */
public final class FastLaneState implements AssignmentState {
    /** After a takeover, so many weighty jobs have their start committed: about all that one transaction can hold. */
    private static final int WATCHED_JOBS = 16;

    /** Twice as long as a fetch can wait on idle queues, so a paused queue never runs dry behind one. */
    private static final long ENOUGH_NANOS = 200_000_000;

    private static final long ENOUGH_BYTES = 2 << 20;
    private static final int RECORD_OVERHEAD = 200;

    private static final class PartitionState {
        final QueueBuffer line;
        long next;

        /** These two are about the job at {@code next}. */
        List<String> deaths = List.of();

        boolean started;
        int jobsToWatch = WATCHED_JOBS;
        boolean changed;

        PartitionState(QueueBuffer line) {
            this.line = line;
        }

        void moveTo(long offset) {
            if (offset != next) {
                next = offset;
                deaths = List.of();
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

    /** One queue's records. "The first" is the next to finish. */
    public final class QueueBuffer {
        final int queue;

        private final Deque<FetchedRecords> slices = new ArrayDeque<>();
        private long nanosPerJob;

        private QueueBuffer(int queue) {
            this.queue = queue;
        }

        public @Nullable ConsumerRecord<byte[], ByteBuffer> first() {
            FetchedRecords slice = slices.peek();
            return slice == null ? null : slice.records.get(slice.finished);
        }

        /** The first so many records, as far as they are watched alike and have no deaths. */
        List<ConsumerRecord<byte[], ByteBuffer>> upTo(int count) {
            List<ConsumerRecord<byte[], ByteBuffer>> window = new ArrayList<>();
            for (FetchedRecords slice : slices) {
                if (!window.isEmpty()
                        && (slice.partition.jobsToWatch > 0 != isWatched() || !slice.partition.deaths.isEmpty())) {
                    break;
                }
                int end = Math.min(slice.records.size(), slice.finished + count - window.size());
                window.addAll(slice.records.subList(slice.finished, end));
            }
            return window;
        }

        /** The workers that seem to have died under the first job. */
        List<String> deathsOfFirst() {
            FetchedRecords slice = slices.element();
            PartitionState partition = slice.partition;
            return partition.deaths.isEmpty()
                            || slice.records.get(slice.finished).offset() != partition.next
                    ? List.of()
                    : partition.deaths;
        }

        /** Whether the first job's partition was taken over lately, perhaps from a worker that a job of it killed. */
        boolean isWatched() {
            return slices.element().partition.jobsToWatch > 0;
        }

        /** The next commit will say that we have started the first job. */
        void startFirst() {
            PartitionState partition = slices.element().partition;
            partition.moveTo(requireNonNull(first()).offset());
            partition.started = true;
            partition.jobsToWatch = Math.max(0, partition.jobsToWatch - 1);
            partition.changed = true;
            changed = true;
        }

        /** The first job has its result, or its forwarded copy, in the open transaction. */
        public void finishFirst() {
            FetchedRecords slice = slices.element();
            slice.partition.moveTo(slice.records.get(slice.finished++).offset() + 1);
            changed = true;
            dropFinishedSlices();
        }

        private void dropFinishedSlices() {
            for (FetchedRecords slice = slices.peek();
                    slice != null && slice.finished == slice.records.size();
                    slice = slices.peek()) {
                slices.remove().partition.moveTo(slice.position);
                changed |= slice.partition.changed;
            }
        }

        long nanosPerJob() {
            return nanosPerJob;
        }

        /** So many jobs took this long, of the clock and of all threads together. */
        public void took(int jobs, long nanos, long threadNanos) {
            shares.charge(queue, nanos);
            nanosPerJob = threadNanos / Math.max(1, jobs);
        }

        private boolean hasRoom() {
            long records = 0;
            long bytes = 0;
            for (FetchedRecords slice : slices) {
                records += slice.records.size() - slice.finished;
                bytes += slice.bytes;
            }
            return bytes < ENOUGH_BYTES && records * nanosPerJob < ENOUGH_NANOS;
        }
    }

    private final String worker;
    private final List<String> topics;
    private final List<QueueBuffer> lines = new ArrayList<>();
    private final FairShareScheduler shares;
    private final Map<TopicPartition, PartitionState> owned = new HashMap<>();
    private boolean changed;

    /** @param topics by queue */
    public FastLaneState(String worker, List<String> topics) {
        this.worker = worker;
        this.topics = topics;
        shares = new FairShareScheduler(topics.size());
        for (int queue = 0; queue < topics.size(); queue++) {
            lines.add(new QueueBuffer(queue));
        }
    }

    /** The line whose turn it is, of those that have records. */
    public @Nullable QueueBuffer next() {
        int queue = shares.next(it -> !lines.get(it).slices.isEmpty(), it -> 0);
        return queue < 0 ? null : lines.get(queue);
    }

    boolean hasSeveralBusyLines() {
        return lines.stream().filter(line -> !line.slices.isEmpty()).count() > 1;
    }

    @Override
    public void own(TopicPartition partition, CommitMetadata from) {
        PartitionState state = new PartitionState(lines.get(topics.indexOf(partition.topic())));
        state.next = from.offset();
        state.deaths = from.open().getOrDefault(state.next, List.of()).stream()
                .filter(starter -> !starter.equals(worker))
                .toList();
        owned.put(partition, state);
    }

    @Override
    public void add(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
        PartitionState state = requireNonNull(owned.get(partition));
        state.line.slices.add(new FetchedRecords(state, records, position));
        state.line.dropFinishedSlices();
    }

    @Override
    public Predicate<TopicPartition> room() {
        List<QueueBuffer> full = lines.stream().filter(line -> !line.hasRoom()).toList();
        return partition -> full.isEmpty() || !full.contains(requireNonNull(owned.get(partition)).line);
    }

    /** A start here is followed by its finish before the lane polls again. */
    @Override
    public void takeBackStarts(Collection<TopicPartition> partitions) {}

    @Override
    public void forget(Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            PartitionState state = owned.remove(partition);
            if (state != null) {
                state.line.slices.removeIf(slice -> slice.partition == state);
            }
        }
        lines.forEach(QueueBuffer::dropFinishedSlices);
    }

    @Override
    public boolean isEmpty() {
        return lines.stream().allMatch(line -> line.slices.isEmpty());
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
                changes.put(partition, bookmark(state));
                state.changed = false;
            }
        });
        changed = false;
        return changes;
    }

    private CommitMetadata bookmark(PartitionState state) {
        if (!state.started) {
            return CommitMetadata.at(state.next);
        }
        List<String> starters =
                Stream.concat(state.deaths.stream(), Stream.of(worker)).toList();
        return new CommitMetadata(state.next + 1, new TreeMap<>(Map.of(state.next, starters)));
    }
}

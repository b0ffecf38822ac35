package io.puzzleq.worker.slow;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.worker.lane.AssignmentState;
import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The slow lane's unfinished jobs, of all its partitions, and which of them may start or finish next. */
public final class SlowLaneState implements AssignmentState {
    private static final int LOOKAHEAD_JOBS = 32;
    private static final long LOOKAHEAD_BYTES = 2 << 20;

    private final String worker;

    private final List<String> topics;
    private final TimeSource time;
    private final List<NavigableMap<Integer, SlowPartitionState>> queues = new ArrayList<>();

    private final Map<TopicPartition, Long> backlogOffsets = new ConcurrentHashMap<>();

    /** @param topics the slow topic of each queue */
    public SlowLaneState(String worker, List<String> topics, TimeSource time) {
        this.worker = worker;

        this.topics = topics;
        this.time = time;

        topics.forEach(topic -> queues.add(new TreeMap<>()));
    }

    int queues() {
        return queues.size();
    }

    private NavigableMap<Integer, SlowPartitionState> queueOf(TopicPartition partition) {
        return queues.get(topics.indexOf(partition.topic()));
    }

    private @Nullable SlowPartitionState of(TopicPartition partition) {
        return queueOf(partition).get(partition.partition());
    }

    private SlowPartitionState of(SlowJob job) {
        return requireNonNull(of(job.partition));
    }

    private Stream<SlowPartitionState> all() {
        return queues.stream().flatMap(queue -> queue.values().stream());
    }

    /** Returns null if the job is finished, is not ours, or has not been fetched yet. */
    @Nullable
    SlowJob find(TopicPartition partition, long offset) {
        SlowPartitionState jobs = of(partition);
        return jobs == null ? null : jobs.find(offset);
    }

    boolean isKnownFinished(TopicPartition partition, long offset) {
        SlowPartitionState jobs = of(partition);
        return jobs != null && jobs.isFinished(offset);
    }

    List<SlowJob> waiting(int queue) {
        List<SlowJob> waiting = new ArrayList<>();
        queues.get(queue).values().forEach(jobs -> waiting.addAll(jobs.waiting()));
        return waiting;
    }

    public List<SlowJob> waiting() {
        return all().flatMap(jobs -> jobs.waiting().stream()).toList();
    }

    boolean hasWaiting(int queue) {
        return queues.get(queue).values().stream()
                .anyMatch(jobs -> !jobs.waiting().isEmpty());
    }

    /** The partition on which others may hand us jobs of this queue. */
    @Nullable
    SlowPartitionState inbox(int queue) {
        var first = queues.get(queue).firstEntry();
        return first == null ? null : first.getValue();
    }

    boolean hasJobs(int queue) {
        return !queues.get(queue).values().stream().allMatch(SlowPartitionState::isEmpty);
    }

    /** The waiting jobs of a queue whose start the commit metadata has room for. */
    public List<SlowJob> startable(int queue) {
        List<SlowJob> jobs = new ArrayList<>();
        for (SlowPartitionState partition : queues.get(queue).values()) {
            partition.waiting().stream().takeWhile(partition::fitsInCommit).forEach(jobs::add);
        }
        return jobs;
    }

    public void setState(SlowJob job, SlowJob.State state) {
        of(job).setState(job, state);
    }

    void recordProgress(SlowJob job) {
        of(job).recordProgress(job);
    }

    /**
     * For each partition, an offset whose lag is the number of unfinished jobs. The true commit's lag also counts every
     * finished job behind a running one. Any thread may call this.
     */
    public Map<TopicPartition, Long> backlogOffsets() {
        return Map.copyOf(backlogOffsets);
    }

    private void noteBacklog(TopicPartition partition, CommitMetadata commit) {
        backlogOffsets.put(partition, commit.next() - commit.open().size());
    }

    public boolean mayFinish(SlowJob job) {
        return of(job).fitsInCommit(job);
    }

    public void finish(SlowJob job) {
        assert mayFinish(job);
        of(job).finish(job);
    }

    void dropAttemptsOfLiveWorkers(BiPredicate<String, Long> wasAliveAfter) {
        all().forEach(jobs -> jobs.dropAttemptsOfLiveWorkers(wasAliveAfter));
    }

    @Override
    public void assign(TopicPartition partition, CommitMetadata from) {
        noteBacklog(partition, from);
        queueOf(partition)
                .put(
                        partition.partition(),
                        new SlowPartitionState(worker, partition, topics.indexOf(partition.topic()), from));
    }

    @Override
    public void addRecords(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
        requireNonNull(of(partition)).add(records, position, time.nanos());
    }

    @Override
    public Predicate<TopicPartition> partitionsWithRoom() {
        long[] bytes = new long[queues.size()];
        all().forEach(jobs -> bytes[jobs.queue] += jobs.waitingBytes());
        return partition -> {
            SlowPartitionState jobs = requireNonNull(of(partition));
            return bytes[jobs.queue] < LOOKAHEAD_BYTES && jobs.waiting().size() < LOOKAHEAD_JOBS;
        };
    }

    @Override
    public void clearRunningAttempts(Collection<TopicPartition> partitions) {
        all().filter(jobs -> partitions.contains(jobs.partition)).forEach(SlowPartitionState::takeBackStarts);
    }

    @Override
    public void remove(Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> queueOf(partition).remove(partition.partition()));
        backlogOffsets.keySet().removeAll(partitions);
    }

    @Override
    public boolean isEmpty() {
        return all().allMatch(SlowPartitionState::isEmpty);
    }

    @Override
    public boolean hasChanges() {
        return all().anyMatch(SlowPartitionState::hasChanged);
    }

    @Override
    public Map<TopicPartition, CommitMetadata> takeChanges() {
        Map<TopicPartition, CommitMetadata> changes = new HashMap<>();
        all().filter(SlowPartitionState::hasChanged)
                .forEach(jobs -> changes.put(jobs.partition, jobs.takeCommitMetadata()));
        changes.forEach(this::noteBacklog);
        return changes;
    }
}

package io.puzzleq.worker.slow;

import static java.util.Objects.requireNonNull;

import io.puzzleq.worker.lane.AssignmentState;
import io.puzzleq.worker.lane.FairShareScheduler;
import io.puzzleq.worker.record.AttemptLimit;
import io.puzzleq.worker.record.CommitMetadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The slow lane's unfinished jobs, of all its partitions, and which of them may start or finish next. */
public final class SlowLaneState implements AssignmentState {
    private static final int LOOKAHEAD_JOBS = 32;
    private static final long LOOKAHEAD_BYTES = 2 << 20;

    /** Keeps threads that come free together from all going to one queue. */
    private static final long RESERVED_NANOS_PER_JOB = 1_000_000_000;

    private final String worker;
    private final int threads;
    private final List<String> topics;
    private final boolean inOrder;
    private final List<NavigableMap<Integer, SlowPartitionState>> queues = new ArrayList<>();
    private final FairShareScheduler shares;

    /**
     * @param topics by queue
     * @param inOrder whether each partition must finish in order, for a next owner that reads no metadata
     */
    public SlowLaneState(String worker, int threads, List<String> topics, boolean inOrder) {
        this.worker = worker;
        this.threads = threads;
        this.topics = topics;
        this.inOrder = inOrder;
        shares = new FairShareScheduler(topics.size());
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

    /** Null if it is finished, not ours or not fetched yet. */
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

    /** A queue's part of our threads, if it has work beside those that have now. */
    int evenShare(int queue) {
        long active = IntStream.range(0, queues.size())
                .filter(it -> it == queue || !queues.get(it).values().stream().allMatch(SlowPartitionState::isEmpty))
                .count();
        return (int) ((threads + active - 1) / active);
    }

    void charge(int queue, long threadNanos) {
        shares.charge(queue, threadNanos);
    }

    /** Only the differences between queues mean anything. */
    long usedNanos(int queue) {
        return shares.usedNanos(queue);
    }

    /** Call it as time passes, so that a queue earns no credit while it has nothing waiting. */
    void settleShares() {
        shares.next(this::hasWaiting, queue -> 0);
    }

    /**
     * The job that should start next: a suspect if there is one, or else one of the queue whose turn it is.
     *
     * @param running by queue
     * @param allThreads of all workers
     * @param onlyFirsts whether to leave jobs whose answer would have to wait for another's
     */
    public @Nullable SlowJob next(
            IntUnaryOperator running, int allThreads, boolean onlyFirsts, Predicate<SlowJob> mayStart) {
        List<List<SlowJob>> startable = new ArrayList<>();
        for (int queue = 0; queue < queues.size(); queue++) {
            List<SlowJob> jobs = new ArrayList<>();
            for (SlowPartitionState partition : queues.get(queue).values()) {
                partition.waiting().stream()
                        .takeWhile(job -> onlyFirsts ? partition.isFirst(job) : partition.fitsInCommit(job))
                        .filter(mayStart)
                        .forEach(jobs::add);
            }
            for (SlowJob job : jobs) {
                if (job.crashedAttempts.size() >= AttemptLimit.FATAL - 1) {
                    return job;
                }
            }
            startable.add(jobs);
        }
        int queue =
                shares.next(it -> !startable.get(it).isEmpty(), it -> running.applyAsInt(it) * RESERVED_NANOS_PER_JOB);
        return queue < 0 ? null : SlowJobOrder.next(startable.get(queue), threads, inOrder ? 0 : allThreads);
    }

    public void setState(SlowJob job, SlowJob.State state) {
        of(job).setState(job, state);
    }

    public boolean mayFinish(SlowJob job) {
        return inOrder ? of(job).isFirst(job) : of(job).fitsInCommit(job);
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
        queueOf(partition)
                .put(
                        partition.partition(),
                        new SlowPartitionState(worker, partition, topics.indexOf(partition.topic()), from));
    }

    @Override
    public void addRecords(TopicPartition partition, List<ConsumerRecord<byte[], ByteBuffer>> records, long position) {
        requireNonNull(of(partition)).add(records, position);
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
        return changes;
    }
}

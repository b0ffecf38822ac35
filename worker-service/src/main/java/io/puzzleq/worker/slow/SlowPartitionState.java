package io.puzzleq.worker.slow;

import io.puzzleq.worker.record.CommitMetadata;
import io.puzzleq.worker.record.JobRecord;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The unfinished jobs of one slow partition, which may finish in any order. */
final class SlowPartitionState {
    /** Room for a topic's id, and for new lists of starters as open jobs start and stop. */
    private static final int SPARE_CHARACTERS = 512;

    /** The most that one more open job adds to a bookmark. */
    private static final int CHARACTERS_PER_JOB = 60;

    final TopicPartition partition;
    final int queue;

    private final String worker;
    private final NavigableMap<Long, SlowJob> jobs = new TreeMap<>();
    private final NavigableMap<Long, SlowJob> waiting = new TreeMap<>();

    /** Open by the bookmark that we took over, and not fetched yet. */
    private final NavigableMap<Long, List<String>> unfetched;

    /** No job from here on has been started or finished, by us or before us. */
    private long nextUnstarted;

    private long position;
    private long waitingBytes;
    private CommitMetadata committed;
    private boolean changed;

    SlowPartitionState(String worker, TopicPartition partition, int queue, CommitMetadata from) {
        this.worker = worker;
        this.partition = partition;
        this.queue = queue;
        committed = from;
        unfetched = new TreeMap<>(from.open());
        unfetched.replaceAll((offset, workers) -> withoutUs(workers));
        nextUnstarted = from.next();
        position = from.offset();
    }

    /** We are alive, so no start of ours was a death. */
    private List<String> withoutUs(List<String> workers) {
        return workers.stream().filter(attempter -> !attempter.equals(worker)).toList();
    }

    void add(List<ConsumerRecord<byte[], ByteBuffer>> records, long newPosition) {
        long first = records.isEmpty() ? newPosition : records.get(0).offset();
        if (first < position) {
            // The offset that we were given is past the end of the log, so it says nothing of these jobs.
            jobs.clear();
            waiting.clear();
            unfetched.clear();
            waitingBytes = 0;
            nextUnstarted = first;
        }
        for (ConsumerRecord<byte[], ByteBuffer> record : records) {
            List<String> workers = unfetched.get(record.offset());
            if (workers != null || record.offset() >= nextUnstarted) {
                SlowJob job = new SlowJob(JobRecord.ofForwarded(record), partition, queue);
                job.crashedAttempts = workers != null ? workers : withoutUs(job.crashedAttempts);
                jobs.put(record.offset(), job);
                waiting.put(record.offset(), job);
                waitingBytes += job.record.size();
            }
        }
        position = newPosition;
        unfetched.headMap(position).clear(); // those that didn't come, Kafka has deleted
        changed = true;
    }

    @Nullable
    SlowJob find(long offset) {
        return jobs.get(offset);
    }

    boolean isFinished(long offset) {
        return offset < Math.max(position, nextUnstarted)
                && !jobs.containsKey(offset)
                && !unfetched.containsKey(offset);
    }

    boolean isFirst(SlowJob job) {
        return jobs.firstKey() == job.offset();
    }

    boolean isEmpty() {
        return jobs.isEmpty() && unfetched.isEmpty();
    }

    Collection<SlowJob> waiting() {
        return waiting.values();
    }

    long waitingBytes() {
        return waitingBytes;
    }

    long position() {
        return position;
    }

    /** Whether the bookmark has room for this job, and for the waiting ones that it would leave open before it. */
    boolean fitsInCommit(SlowJob job) {
        if (job.offset() < nextUnstarted || isFirst(job)) {
            return true;
        }
        int room = CommitMetadata.MAX_CHARACTERS - SPARE_CHARACTERS;
        int opened = jobs.subMap(nextUnstarted, true, job.offset(), true).size();
        return (jobs.size() + unfetched.size()) * CHARACTERS_PER_JOB <= room
                || commitMetadata().toCommit("").metadata().length() + opened * CHARACTERS_PER_JOB <= room;
    }

    void setState(SlowJob job, SlowJob.State state) {
        if (job.state != state) {
            markChanged(job);
            job.state = state;
            if (state == SlowJob.State.WAITING) {
                waiting.put(job.offset(), job);
                waitingBytes += job.record.size();
            }
        }
    }

    void finish(SlowJob job) {
        markChanged(job);
        jobs.remove(job.offset());
    }

    private void markChanged(SlowJob job) {
        if (waiting.remove(job.offset()) != null) {
            waitingBytes -= job.record.size();
        }
        nextUnstarted = Math.max(nextUnstarted, job.offset() + 1);
        changed = true;
    }

    void takeBackStarts() {
        jobs.values().forEach(job -> setState(job, SlowJob.State.WAITING));
        changed = true;
    }

    /** @param wasAliveAfter whether a worker has been heard from since a time */
    void dropAttemptsOfLiveWorkers(BiPredicate<String, Long> wasAliveAfter) {
        for (SlowJob job : jobs.values()) {
            if (job.crashedAttempts.stream().anyMatch(attempter -> wasAliveAfter.test(attempter, job.arrivedAt))) {
                job.crashedAttempts = job.crashedAttempts.stream()
                        .filter(attempter -> !wasAliveAfter.test(attempter, job.arrivedAt))
                        .toList();
                changed = true;
            }
        }
    }

    private CommitMetadata commitMetadata() {
        Long firstUnstarted = jobs.ceilingKey(nextUnstarted);
        long next = firstUnstarted != null ? firstUnstarted : Math.max(nextUnstarted, position);
        NavigableMap<Long, List<String>> open = new TreeMap<>(unfetched);
        jobs.headMap(next)
                .forEach((offset, job) -> open.put(
                        offset,
                        job.state == SlowJob.State.RUNNING
                                ? Stream.concat(job.crashedAttempts.stream(), Stream.of(worker))
                                        .toList()
                                : job.crashedAttempts));
        return new CommitMetadata(next, open);
    }

    boolean hasChanged() {
        changed = changed && !commitMetadata().equals(committed);
        return changed;
    }

    CommitMetadata takeCommitMetadata() {
        committed = commitMetadata();
        changed = false;
        return committed;
    }
}

package io.puzzleq.worker.slow;

import io.puzzleq.worker.record.CommitMetadata;
import io.puzzleq.worker.record.JobRecord;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The unfinished jobs of one slow partition, which may finish in any order. */
final class SlowPartitionState {
    /** Room in the commit metadata for the topic's id, and for new lists of workers as open jobs start and stop. */
    private static final int SPARE_CHARACTERS = 512;

    /** The most that one more open job adds to the commit metadata. */
    private static final int CHARACTERS_PER_JOB = 60;

    final TopicPartition partition;
    final int queue;

    private final String worker;
    private final NavigableMap<Long, SlowJob> jobs = new TreeMap<>();
    private final NavigableMap<Long, SlowJob> waiting = new TreeMap<>();

    /** Jobs that were open in the commit that we took over, and that have not been fetched yet. */
    private final NavigableMap<Long, List<String>> unfetched;

    /** No job from this offset on has been started or finished, by us or by an earlier owner. */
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
        unfetched.replaceAll((offset, workers) -> CommitMetadata.removeAttempt(workers, worker));
        nextUnstarted = from.next();
        position = from.offset();
    }

    void add(List<ConsumerRecord<byte[], ByteBuffer>> records, long newPosition, long now) {
        long first = records.isEmpty() ? newPosition : records.get(0).offset();
        if (first < position) {
            // The committed offset was past the end of the log, so the commit says nothing about these jobs.
            jobs.clear();
            waiting.clear();
            unfetched.clear();
            waitingBytes = 0;
            nextUnstarted = first;
        }
        for (ConsumerRecord<byte[], ByteBuffer> record : records) {
            List<String> workers = unfetched.get(record.offset());
            if (workers != null || record.offset() >= nextUnstarted) {
                SlowJob job = new SlowJob(JobRecord.ofForwarded(record), partition, queue, now);
                job.crashedAttempts =
                        workers != null ? workers : CommitMetadata.removeAttempt(job.crashedAttempts, worker);
                job.mayHaveRun |= workers != null;
                jobs.put(record.offset(), job);
                waiting.put(record.offset(), job);
                waitingBytes += job.record.size();
            }
        }
        position = newPosition;
        unfetched.headMap(position).clear(); // Kafka has deleted the open jobs that didn't come.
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

    private boolean isFirst(SlowJob job) {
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

    /**
     * Whether the commit metadata has room for starting or finishing this job, which leaves all waiting jobs before it
     * open.
     */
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
                job.mayHaveRun = true;
                job.hasProgressed = false;
                waiting.put(job.offset(), job);
                waitingBytes += job.record.size();
            }
        }
    }

    /** A job that gets on was not the cause of the crashes before. */
    void recordProgress(SlowJob job) {
        if (!job.hasProgressed) {
            job.hasProgressed = true;
            job.crashedAttempts = List.of();
            changed = true;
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

    /** @param wasAliveAfter tests whether a worker has announced itself since a given time */
    void dropAttemptsOfLiveWorkers(BiPredicate<String, Long> wasAliveAfter) {
        for (SlowJob job : jobs.values()) {
            if (job.crashedAttempts.stream().anyMatch(attempter -> wasAliveAfter.test(attempter, job.fetchedAt))) {
                job.crashedAttempts = job.crashedAttempts.stream()
                        .filter(attempter -> !wasAliveAfter.test(attempter, job.fetchedAt))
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
                        job.state == SlowJob.State.RUNNING && !job.hasProgressed
                                ? CommitMetadata.addAttempt(job.crashedAttempts, worker)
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

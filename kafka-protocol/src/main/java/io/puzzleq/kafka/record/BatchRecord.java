package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.kafka.topic.TopicNames;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A batch as its writer last committed it, in the same transaction as the jobs that it counts.
 *
 * @param jobs how many jobs have been published so far
 * @param hash SHA-256 over those jobs, by which a repeated submit recognises them
 * @param inputComplete whether the input came to a clean end
 * @param expired whether Kafka deleted jobs of the batch before they were solved
 * @param deleted whether the batch is deleted. Its record stays, so that its id can't be used again
 * @param jobsUntil for each partition, the offset after the batch's last job there, or 0
 */
public record BatchRecord(
        String batch,
        long jobs,
        String hash,
        boolean inputComplete,
        boolean cancelled,
        boolean expired,
        boolean deleted,
        Start start,
        BatchLocation location,
        List<Long> jobsUntil) {
    /**
     * What is known when a batch begins. An empty list of offsets means that readers start at the topic's beginning.
     *
     * @param inputs the names of the batch's files
     * @param jobsFrom for each partition of the job topic, an offset before all of the batch's jobs
     * @param resultsFrom the same for its results
     */
    public record Start(
            Instant at,
            List<String> inputs,
            List<Long> jobsFrom,
            List<Long> resultsFrom,
            Urgency urgency,
            BatchOrigin origin) {
        Start withoutOffsets(List<String> keptInputs) {
            return new Start(at, keptInputs, List.of(), List.of(), urgency, origin.ownerOnly());
        }
    }

    public static BatchRecord empty(String batch, String hash, Start start, BatchLocation location) {
        return new BatchRecord(batch, 0, hash, false, false, false, false, start, location, List.of());
    }

    /** Returns null for a tombstone or a stray record. */
    public static @Nullable BatchRecord parse(byte @Nullable [] value) {
        BatchRecordJson stored =
                StoredJson.parse(value, BatchRecordJson.class, BatchRecordJson.VERSION, "a batch record");
        return stored == null ? null : stored.toBatchRecord();
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        // Partition 0 is named, so that a batch's records stay in order even if someone adds partitions to the topic.
        return new ProducerRecord<>(
                topics.batches(),
                0,
                batch.getBytes(UTF_8),
                StoredJson.toBytes(BatchRecordJson.of(this), BatchRecordJson.VERSION));
    }

    /** Whether the batch takes no more jobs, so that {@link #jobs} is its total. */
    public boolean isClosed() {
        return inputComplete || cancelled;
    }

    public BatchRecord withJobs(long jobs, String hash, boolean inputComplete, List<Long> jobsUntil) {
        return new BatchRecord(
                batch, jobs, hash, inputComplete, cancelled, expired, deleted, start, location, jobsUntil);
    }

    public BatchRecord withPriority(Priority priority) {
        Start changed = new Start(
                start.at, start.inputs, start.jobsFrom, start.resultsFrom, start.urgency.with(priority), start.origin);
        return new BatchRecord(
                batch, jobs, hash, inputComplete, cancelled, expired, deleted, changed, location, jobsUntil);
    }

    public BatchRecord asCancelled() {
        return new BatchRecord(batch, jobs, hash, inputComplete, true, expired, deleted, start, location, jobsUntil);
    }

    public BatchRecord asExpired() {
        return new BatchRecord(batch, jobs, hash, inputComplete, cancelled, true, deleted, start, location, jobsUntil);
    }

    public BatchRecord asDeleted() {
        Start bare = start.withoutOffsets(List.of());
        return new BatchRecord(batch, 0, "", true, false, false, true, bare, BatchLocation.ANY_QUEUE, List.of());
    }

    /** A smaller copy with only what a status shows, for holding very many. It must never be written back. */
    public BatchRecord statusOnlyCopy() {
        Start bare = start.withoutOffsets(
                List.copyOf(start.inputs.stream().map(String::intern).toList()));
        return new BatchRecord(
                batch,
                jobs,
                "",
                inputComplete,
                cancelled,
                expired,
                deleted,
                bare,
                location.withoutTopicIds(),
                List.of());
    }
}

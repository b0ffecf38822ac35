package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A batch as its writer last committed it, in the same transaction as the jobs that it counts.
 *
 * @param jobs published so far
 * @param hash SHA-256 over those jobs, as parsed
 * @param complete whether the input came to a clean end
 * @param expired whether it has been found to have lost jobs for good
 * @param deleted whether this is only the stub that keeps a deleted batch's id from being used again
 * @param queue null if the first release wrote the record last: its new jobs go to the first queue, and earlier ones
 *     may be in any
 * @param jobsUntil by partition, the offset after the batch's last job there, or 0
 */
public record BatchRecord(
        String batch,
        long jobs,
        String hash,
        boolean complete,
        boolean cancelled,
        boolean expired,
        boolean deleted,
        Start start,
        @Nullable Queue queue,
        List<Long> jobsUntil) {

    /** The first release compares {@code jobsUntil} with the first queue's offsets, and never reaches this one. */
    public static final long NEVER_REACHED = Long.MAX_VALUE;

    /**
     * What is known when a batch begins. The first release writes neither {@code inputs} nor {@code jobsFrom}.
     *
     * @param inputs the names of its files
     * @param jobsFrom by partition, an offset before all of the batch's jobs
     * @param resultsFrom the same for its results
     */
    public record Start(Instant at, List<String> inputs, List<Long> jobsFrom, List<Long> resultsFrom) {}

    /** Where a batch's jobs are. */
    public record Queue(int number, String jobTopicId, String slowTopicId) {
        public static Queue of(Deployment deployment, int number) {
            TopicNames topics = deployment.topics();
            return new Queue(number, deployment.id(topics.jobs(number)), deployment.id(topics.slowJobs(number)));
        }
    }

    public static @Nullable BatchRecord parse(byte @Nullable [] value) {
        return StoredJson.parse(value, "a batch record", json -> {
            int queue = json.path("queue").asInt(1) - 1;
            if (queue < 0 || queue >= TopicNames.MAX_QUEUES) {
                throw new IllegalArgumentException("no such queue");
            }
            return new BatchRecord(
                    json.required("batch").asText().intern(), // shared with its tallies
                    json.required("jobs").asLong(),
                    json.required("hash").asText(),
                    json.path("complete").asBoolean(),
                    json.path("cancelled").asBoolean(),
                    json.path("expired").asBoolean(),
                    json.path("deleted").asBoolean(),
                    new Start(
                            Instant.parse(json.required("submittedAt").asText()),
                            json.path("inputs")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList(),
                            offsets(json.path("jobsFrom")),
                            offsets(json.path("resultsFrom"))),
                    json.has("queue")
                            ? new Queue(
                                    queue,
                                    json.path("jobTopicId").asText(),
                                    json.path("slowTopicId").asText())
                            : null,
                    offsets(json.path(queue == 0 ? "jobsUntil" : "queueUntil")));
        });
    }

    private static List<Long> offsets(JsonNode array) {
        return array.valueStream().map(JsonNode::asLong).toList();
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        ObjectNode json = StoredJson.newRecord()
                .put("batch", batch)
                .put("jobs", jobs)
                .put("hash", hash)
                .put("complete", complete)
                .put("cancelled", cancelled)
                .put("submittedAt", start.at.toString());
        start.resultsFrom.forEach(json.putArray("resultsFrom")::add);
        start.jobsFrom.forEach(offset -> json.withArrayProperty("jobsFrom").add(offset));
        start.inputs.forEach(name -> json.withArrayProperty("inputs").add(name));
        if (queueNumber() == 0) {
            jobsUntil.forEach(json.putArray("jobsUntil")::add);
        } else {
            json.putArray("jobsUntil").add(NEVER_REACHED);
            jobsUntil.forEach(json.putArray("queueUntil")::add);
        }
        if (queue != null) {
            json.put("queue", queue.number + 1)
                    .put("jobTopicId", queue.jobTopicId)
                    .put("slowTopicId", queue.slowTopicId);
        }
        if (expired) {
            json.put("expired", true);
        }
        if (deleted) {
            json.put("deleted", true);
        }
        // One partition, even of a topic that has more, keeps a batch's records in order whatever is added later.
        return new ProducerRecord<>(topics.batches(), 0, batch.getBytes(UTF_8), StoredJson.toBytes(json));
    }

    /** Where its next jobs go. */
    public int queueNumber() {
        return queue == null ? 0 : queue.number;
    }

    /** Whether {@link #jobs} is the batch's total. */
    public boolean isClosed() {
        return complete || cancelled;
    }

    public static BatchRecord empty(String batch, String hash, Start start, Queue queue) {
        return new BatchRecord(batch, 0, hash, false, false, false, false, start, queue, List.of());
    }

    public BatchRecord withJobs(long jobs, String hash, boolean complete, List<Long> jobsUntil) {
        return new BatchRecord(batch, jobs, hash, complete, cancelled, expired, deleted, start, queue, jobsUntil);
    }

    public BatchRecord asCancelled() {
        return new BatchRecord(batch, jobs, hash, complete, true, expired, deleted, start, queue, jobsUntil);
    }

    public BatchRecord asExpired() {
        return new BatchRecord(batch, jobs, hash, complete, cancelled, true, deleted, start, queue, jobsUntil);
    }

    /** The first release takes it for a finished batch of no jobs, whose hash no input has. */
    public BatchRecord asDeleted() {
        Start bare = new Start(start.at, List.of(), List.of(), List.of());
        return new BatchRecord(batch, 0, "deleted", true, false, false, true, bare, null, List.of());
    }

    /** Only what a status shows, to save memory. Never to be written. */
    public BatchRecord outline() {
        Start bare = new Start(
                start.at, List.copyOf(start.inputs.stream().map(String::intern).toList()), List.of(), List.of());
        return new BatchRecord(batch, jobs, "", complete, cancelled, expired, deleted, bare, null, List.of());
    }
}

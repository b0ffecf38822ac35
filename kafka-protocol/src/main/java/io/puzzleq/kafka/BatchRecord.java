package io.puzzleq.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
 * @param resultsFrom by partition, an offset before all of the batch's results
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
        Instant submittedAt,
        List<Long> resultsFrom,
        @Nullable Queue queue,
        List<Long> jobsUntil) {

    /** The first release compares {@code jobsUntil} with the first queue's offsets, and never reaches this one. */
    public static final long NEVER_REACHED = Long.MAX_VALUE;

    /** Where a batch's jobs are. */
    public record Queue(int number, String jobTopicId, String slowTopicId) {
        public static Queue of(Deployment deployment, int number) {
            Topics topics = deployment.topics();
            return new Queue(number, deployment.id(topics.jobs(number)), deployment.id(topics.slowJobs(number)));
        }
    }

    public static @Nullable BatchRecord parse(byte @Nullable [] value) {
        return StoredJson.parse(value, "a batch record", json -> {
            int queue = json.path("queue").asInt(1) - 1;
            if (queue < 0 || queue >= Topics.MAX_QUEUES) {
                throw new IllegalArgumentException("no such queue");
            }
            return new BatchRecord(
                    json.required("batch").asText(),
                    json.required("jobs").asLong(),
                    json.required("hash").asText(),
                    json.path("complete").asBoolean(),
                    json.path("cancelled").asBoolean(),
                    json.path("expired").asBoolean(),
                    Instant.parse(json.required("submittedAt").asText()),
                    offsets(json.path("resultsFrom")),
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

    public ProducerRecord<byte[], byte[]> toRecord(Topics topics) {
        ObjectNode json = StoredJson.newRecord()
                .put("batch", batch)
                .put("jobs", jobs)
                .put("hash", hash)
                .put("complete", complete)
                .put("cancelled", cancelled)
                .put("submittedAt", submittedAt.toString());
        resultsFrom.forEach(json.putArray("resultsFrom")::add);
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

    public BatchRecord withJobs(long jobs, String hash, boolean complete, List<Long> jobsUntil) {
        return new BatchRecord(
                batch, jobs, hash, complete, cancelled, expired, submittedAt, resultsFrom, queue, jobsUntil);
    }

    public BatchRecord in(Queue queue) {
        return new BatchRecord(
                batch, jobs, hash, complete, cancelled, expired, submittedAt, resultsFrom, queue, jobsUntil);
    }

    public BatchRecord cancel() {
        return new BatchRecord(batch, jobs, hash, complete, true, expired, submittedAt, resultsFrom, queue, jobsUntil);
    }

    public BatchRecord expire() {
        return new BatchRecord(
                batch, jobs, hash, complete, cancelled, true, submittedAt, resultsFrom, queue, jobsUntil);
    }
}

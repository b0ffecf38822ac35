package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A worker's report of its load, sent every second and whenever it has more room. Other workers use it only as a hint,
 * so a wrong or late one costs time but never a result.
 *
 * @param busy how many threads are solving, in either lane. It is at most the profile's {@code threads}
 * @param partitions how many partitions the worker owns, in both lanes
 * @param waiting how many slow jobs it has fetched and not started
 * @param queues those of the whole deployment, from the one worker that watches the batches. The others send none
 * @param leaving whether the worker is shutting down, so that this is its last announcement
 */
@JsonPropertyOrder({"profile", "busy", "free"})
public record WorkerAnnouncement(
        @JsonUnwrapped Profile profile,
        int busy,
        long heapUsedBytes,
        double jobsPerSecond,
        int partitions,
        int waiting,
        List<RunningJob> running,
        List<Inbox> inboxes,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<QueueContents> queues,
        @JsonProperty("left") boolean leaving) {
    /** A worker that has been silent for this long is considered gone. */
    public static final Duration LIFETIME = Duration.ofSeconds(5);

    /** Version 1 had other fields in an inbox. Inboxes matter only for seconds, so those are not converted. */
    private static final int VERSION = 2;

    /** The facts that never change while a worker lives. */
    public record Profile(String id, String host, String version, int threads, long heapMaxBytes) {}

    /**
     * A slow job that is being solved. Its batch and index are null if it belongs to no batch.
     *
     * @param ageMs since this worker started it
     * @param held whether it has given its thread to another priority for now
     * @param progress null unless the job is a search or a sample, and has reported
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record RunningJob(
            @JsonSetter(nulls = Nulls.SET) @Nullable String batch,
            @Nullable Long index,
            long ageMs,
            boolean waitingForMemory,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean held,
            @Nullable JobProgress progress) {}

    /**
     * The partition to which other workers may hand over slow jobs of one queue.
     *
     * @param queue counted from 0
     * @param position how far the worker has read that partition. A sender sees from it whether its jobs have arrived
     * @param wanted how many jobs the worker would start next
     */
    public record Inbox(
            @JsonProperty("queueIndex") int queue, int partition, long position, int wanted, boolean hasFreeThreads) {}

    /**
     * The unfinished batches in one queue.
     *
     * @param priority that of the most urgent, so that no batch is held back by a less urgent one ahead of it
     * @param batches the first few, in the order in which they joined
     */
    public record QueueContents(int queue, Priority priority, List<String> batches) {}

    /** Returns null for a stray record. */
    public static @Nullable WorkerAnnouncement parse(byte @Nullable [] value) {
        return StoredJson.parse(value, WorkerAnnouncement.class, VERSION, "a worker's announcement");
    }

    @JsonProperty("free")
    public int freeThreads() {
        return profile.threads - busy;
    }

    public WorkerAnnouncement withOnly(Predicate<RunningJob> isVisible) {
        return new WorkerAnnouncement(
                profile,
                busy,
                heapUsedBytes,
                jobsPerSecond,
                partitions,
                waiting,
                running.stream().filter(isVisible).toList(),
                inboxes,
                List.of(),
                leaving);
    }

    /** The fields that users see. */
    public ObjectNode toJson() {
        return StoredJson.toTree(this).without(List.of("inboxes", "queues", "left"));
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        return new ProducerRecord<>(
                topics.announcements(), 0, profile.id.getBytes(UTF_8), StoredJson.toBytes(this, VERSION));
    }
}

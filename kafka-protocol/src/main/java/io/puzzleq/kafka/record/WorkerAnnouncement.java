package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a worker says of itself, every second and whenever it has more room. It is a hint: a wrong or late one costs
 * time, never a result.
 *
 * @param busy threads that are solving, in either lane, and at most {@code threads}
 * @param partitions owned, in both lanes
 * @param waiting slow jobs that it has fetched and not started
 * @param leaving whether this is its last word
 */
public record WorkerAnnouncement(
        Profile profile,
        int busy,
        long heapUsedBytes,
        double jobsPerSecond,
        int partitions,
        int waiting,
        List<RunningJob> running,
        List<Inbox> inboxes,
        boolean leaving) {
    /** A worker that has been silent for this long is taken to be gone. */
    public static final Duration LIFETIME = Duration.ofSeconds(5);

    /** What never changes while a worker lives. */
    public record Profile(String id, String host, String version, int threads, long heapMaxBytes) {}

    /** A running slow job. */
    public record RunningJob(@Nullable BatchJobKey key, long ageMillis, boolean waitingForMemory) {}

    /**
     * Where the worker will take slow jobs of one queue.
     *
     * @param position how far it has read that partition, which tells a sender whether its last jobs have arrived
     * @param wanted how many it would start next
     * @param hasFreeThreads whether it has free threads for them
     */
    public record Inbox(int queue, int partition, long position, int wanted, boolean hasFreeThreads) {}

    /** What users see. */
    public ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", profile.id)
                .put("host", profile.host)
                .put("version", profile.version)
                .put("threads", profile.threads)
                .put("busy", busy)
                .put("free", profile.threads - busy)
                .put("heapUsedBytes", heapUsedBytes)
                .put("heapMaxBytes", profile.heapMaxBytes)
                .put("jobsPerSecond", jobsPerSecond)
                .put("partitions", partitions)
                .put("waiting", waiting);
        ArrayNode searches = json.putArray("running");
        for (RunningJob search : running) {
            ObjectNode entry = searches.addObject();
            if (search.key != null) {
                entry.put("batch", search.key.batch()).put("index", search.key.index());
            }
            entry.put("ageMs", search.ageMillis).put("waitingForMemory", search.waitingForMemory);
        }
        return json;
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        ObjectNode json = StoredJson.newRecord().setAll(toJson());
        ArrayNode array = json.put("left", leaving).putArray("inboxes");
        inboxes.forEach(inbox -> array.addObject()
                .put("queue", inbox.queue + 1)
                .put("partition", inbox.partition)
                .put("position", inbox.position)
                .put("wanted", inbox.wanted)
                .put("atOnce", inbox.hasFreeThreads));
        return new ProducerRecord<>(topics.announcements(), 0, profile.id.getBytes(UTF_8), StoredJson.toBytes(json));
    }

    public static @Nullable WorkerAnnouncement parse(byte @Nullable [] value) {
        return StoredJson.parse(
                value,
                "a worker's announcement",
                json -> new WorkerAnnouncement(
                        new Profile(
                                json.required("id").asText(),
                                json.path("host").asText(),
                                json.path("version").asText(),
                                json.required("threads").asInt(),
                                json.path("heapMaxBytes").asLong()),
                        json.path("busy").asInt(),
                        json.path("heapUsedBytes").asLong(),
                        json.path("jobsPerSecond").asDouble(),
                        json.path("partitions").asInt(),
                        json.path("waiting").asInt(),
                        json.path("running")
                                .valueStream()
                                .map(WorkerAnnouncement::search)
                                .toList(),
                        json.path("inboxes")
                                .valueStream()
                                .map(WorkerAnnouncement::inbox)
                                .toList(),
                        json.path("left").asBoolean()));
    }

    private static RunningJob search(JsonNode json) {
        return new RunningJob(
                json.has("batch")
                        ? new BatchJobKey(
                                json.path("batch").asText(), json.path("index").asLong())
                        : null,
                json.path("ageMs").asLong(),
                json.path("waitingForMemory").asBoolean());
    }

    private static Inbox inbox(JsonNode json) {
        return new Inbox(
                json.path("queue").asInt() - 1,
                json.path("partition").asInt(),
                json.path("position").asLong(),
                json.path("wanted").asInt(),
                json.path("atOnce").asBoolean());
    }
}

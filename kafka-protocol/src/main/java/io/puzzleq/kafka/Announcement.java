package io.puzzleq.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
 * @param left whether this is its last word
 */
public record Announcement(
        Profile profile,
        int busy,
        long heapUsedBytes,
        double jobsPerSecond,
        int partitions,
        int waiting,
        List<Search> running,
        List<Inbox> inboxes,
        boolean left) {
    /** A worker that has been silent for this long is taken to be gone. */
    public static final Duration LIFETIME = Duration.ofSeconds(5);

    /** What never changes while a worker lives. */
    public record Profile(String id, String host, String version, int threads, long heapMaxBytes) {}

    /** A running slow job. */
    public record Search(@Nullable BatchPlace place, long ageMillis, boolean waitingForMemory) {}

    /**
     * Where the worker will take slow jobs of one queue.
     *
     * @param position how far it has read that partition, which tells a sender whether its last jobs have arrived
     * @param wanted how many it would start next
     * @param atOnce whether it has free threads for them
     */
    public record Inbox(int queue, int partition, long position, int wanted, boolean atOnce) {}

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
        for (Search search : running) {
            ObjectNode entry = searches.addObject();
            if (search.place != null) {
                entry.put("batch", search.place.batch()).put("index", search.place.index());
            }
            entry.put("ageMs", search.ageMillis).put("waitingForMemory", search.waitingForMemory);
        }
        return json;
    }

    public ProducerRecord<byte[], byte[]> toRecord(Topics topics) {
        ObjectNode json = StoredJson.newRecord().setAll(toJson());
        ArrayNode array = json.put("left", left).putArray("inboxes");
        inboxes.forEach(inbox -> array.addObject()
                .put("queue", inbox.queue + 1)
                .put("partition", inbox.partition)
                .put("position", inbox.position)
                .put("wanted", inbox.wanted)
                .put("atOnce", inbox.atOnce));
        return new ProducerRecord<>(topics.announcements(), 0, profile.id.getBytes(UTF_8), StoredJson.toBytes(json));
    }

    public static @Nullable Announcement parse(byte @Nullable [] value) {
        return StoredJson.parse(
                value,
                "a worker's announcement",
                json -> new Announcement(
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
                                .map(Announcement::search)
                                .toList(),
                        json.path("inboxes")
                                .valueStream()
                                .map(Announcement::inbox)
                                .toList(),
                        json.path("left").asBoolean()));
    }

    private static Search search(JsonNode json) {
        return new Search(
                json.has("batch")
                        ? new BatchPlace(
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

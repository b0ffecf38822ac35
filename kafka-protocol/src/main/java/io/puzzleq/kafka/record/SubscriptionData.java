package io.puzzleq.kafka.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.kafka.client.EvenAssignor;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a group's member tells the {@link EvenAssignor} of itself.
 *
 * @param threads how many solve for this member
 * @param partitionsWithRunningJobs the partitions, as {@code topic-number}, whose loss would cost it a running search
 */
public record SubscriptionData(String worker, int threads, Set<String> partitionsWithRunningJobs) {
    public ByteBuffer toBytes() {
        ObjectNode json = StoredJson.newRecord().put("worker", worker).put("threads", threads);
        partitionsWithRunningJobs.forEach(json.putArray("searching")::add);
        return ByteBuffer.wrap(StoredJson.toBytes(json));
    }

    public static @Nullable SubscriptionData parse(@Nullable ByteBuffer data) {
        if (data == null) {
            return null;
        }
        byte[] bytes = new byte[data.remaining()];
        data.duplicate().get(bytes);
        try {
            return StoredJson.parse(
                    bytes,
                    "a member's seat",
                    json -> new SubscriptionData(
                            json.required("worker").asText(),
                            Math.max(1, json.path("threads").asInt()),
                            json.path("searching")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(Collectors.toSet())));
        } catch (NewerFormatException e) {
            return null; // a seat is only a hint, and a rolling upgrade must go on
        }
    }
}

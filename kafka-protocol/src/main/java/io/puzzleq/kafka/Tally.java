package io.puzzleq.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** One writer's running counts of a batch's results. A batch's counts are the sum of each writer's latest. */
public record Tally(String batch, String writer, long ok, long invalid, long failed, long cancelled) {
    public static @Nullable Tally parse(byte @Nullable [] value) {
        return StoredJson.parse(
                value,
                "a tally",
                json -> new Tally(
                        json.required("batch").asText(),
                        json.required("writer").asText(),
                        json.path("ok").asLong(),
                        json.path("invalid").asLong(),
                        json.path("failed").asLong(),
                        json.path("cancelled").asLong()));
    }

    public ProducerRecord<byte[], byte[]> toRecord(Topics topics) {
        ObjectNode json = StoredJson.newRecord()
                .put("batch", batch)
                .put("writer", writer)
                .put("ok", ok)
                .put("invalid", invalid)
                .put("failed", failed)
                .put("cancelled", cancelled);
        return new ProducerRecord<>(
                topics.tallies(), 0, (batch + "/" + writer).getBytes(UTF_8), StoredJson.toBytes(json));
    }
}

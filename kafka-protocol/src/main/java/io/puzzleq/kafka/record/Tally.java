package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.kafka.topic.TopicNames;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One writer's running counts of a batch's results. A batch's counts are the sum of each writer's latest. The first
 * release writes neither of the last two.
 *
 * @param unproven those of {@code ok} whose search reached a limit
 * @param firstResults the {@link PackedPosition} of this writer's first result in each partition, which retention takes first
 */
public record Tally(
        String batch,
        String writer,
        long ok,
        long invalid,
        long failed,
        long cancelled,
        long unproven,
        long[] firstResults) {
    public static @Nullable Tally parse(byte @Nullable [] value) {
        return StoredJson.parse(
                value,
                "a tally",
                json -> new Tally(
                        json.required("batch").asText().intern(), // a service holds these for every batch
                        json.required("writer").asText().intern(),
                        json.path("ok").asLong(),
                        json.path("invalid").asLong(),
                        json.path("failed").asLong(),
                        json.path("cancelled").asLong(),
                        json.path("unproven").asLong(),
                        json.path("firstResults")
                                .propertyStream()
                                .mapToLong(first -> PackedPosition.of(
                                        Integer.parseInt(first.getKey()),
                                        first.getValue().asLong()))
                                .toArray()));
    }

    public long finished() {
        return ok + invalid + failed + cancelled;
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        ObjectNode json = StoredJson.newRecord()
                .put("batch", batch)
                .put("writer", writer)
                .put("ok", ok)
                .put("invalid", invalid)
                .put("failed", failed)
                .put("cancelled", cancelled)
                .put("unproven", unproven);
        ObjectNode firsts = json.putObject("firstResults");
        for (long spot : firstResults) {
            firsts.put(Integer.toString(PackedPosition.partition(spot)), PackedPosition.offset(spot));
        }
        return record(topics, StoredJson.toBytes(json));
    }

    public ProducerRecord<byte[], byte[]> tombstone(TopicNames topics) {
        return record(topics, null);
    }

    private ProducerRecord<byte[], byte[]> record(TopicNames topics, byte @Nullable [] value) {
        return new ProducerRecord<>(topics.tallies(), 0, (batch + "/" + writer).getBytes(UTF_8), value);
    }
}

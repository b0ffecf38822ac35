package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One writer's running counts of a batch's results. A batch's counts are the sum of each writer's latest tally.
 *
 * @param unproven how many of the {@code ok} results come from a search that reached a limit
 * @param firstResults the {@link PackedPosition} of this writer's first result in each partition. Retention deletes
 *     those first, so they tell whether any result is gone. It is empty if the tally doesn't say
 */
public record Tally(
        String batch,
        String writer,
        long ok,
        long invalid,
        long failed,
        long cancelled,
        long unproven,
        @JsonSerialize(converter = OffsetsByPartition.class) long[] firstResults) {
    private static final int VERSION = 1;

    private static final class OffsetsByPartition extends StdConverter<long[], Map<Integer, Long>> {
        @Override
        public Map<Integer, Long> convert(long[] positions) {
            return LongStream.of(positions)
                    .boxed()
                    .collect(Collectors.toMap(PackedPosition::partition, PackedPosition::offset, Math::min));
        }
    }

    /** A service holds the tallies of every batch, so their ids are interned and their offsets packed. */
    @JsonCreator
    private static Tally fromJson(
            @JsonProperty("batch") String batch,
            @JsonProperty("writer") String writer,
            @JsonProperty("ok") long ok,
            @JsonProperty("invalid") long invalid,
            @JsonProperty("failed") long failed,
            @JsonProperty("cancelled") long cancelled,
            @JsonProperty("unproven") long unproven,
            @JsonProperty("firstResults") Map<Integer, Long> firstResults) {
        long[] positions = firstResults.entrySet().stream()
                .mapToLong(first -> PackedPosition.of(first.getKey(), first.getValue()))
                .toArray();
        return new Tally(batch.intern(), writer.intern(), ok, invalid, failed, cancelled, unproven, positions);
    }

    /** Returns null for a tombstone or a stray record. */
    public static @Nullable Tally parse(byte @Nullable [] value) {
        return StoredJson.parse(value, Tally.class, VERSION, "a tally");
    }

    public long finished() {
        return ok + invalid + failed + cancelled;
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        return record(topics, StoredJson.toBytes(this, VERSION));
    }

    public ProducerRecord<byte[], byte[]> tombstone(TopicNames topics) {
        return record(topics, null);
    }

    private ProducerRecord<byte[], byte[]> record(TopicNames topics, byte @Nullable [] value) {
        return new ProducerRecord<>(topics.tallies(), 0, (batch + "/" + writer).getBytes(UTF_8), value);
    }
}

package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import io.puzzleq.kafka.topic.TopicNames;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A record on the event topic, which users read. Each batch has at most one of each type.
 *
 * @param by who did it, for the audit. An {@code ended} event has none
 * @param rerunOf for a {@code submitted} event, the batch whose jobs are run again
 * @param outcome that of an {@code ended} or a {@code deleted} event
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record BatchEvent(
        Type event,
        String batch,
        String time,
        @Nullable String owner,
        @Nullable String by,
        @Nullable String rerunOf,
        @JsonUnwrapped @Nullable Outcome outcome) {
    private static final int VERSION = 1;

    public enum Type {
        SUBMITTED,
        ENDED,
        CANCELLED,
        DELETED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Outcome(String state, long total, long ok, long invalid, long failed, long cancelled) {}

    /** The fields that a reader needs, of any type of event. */
    private record Json(
            Type event,
            String batch,
            @JsonSetter(nulls = Nulls.SET) @Nullable String owner) {}

    public static BatchEvent of(
            Type type, BatchRecord batch, Instant time, @Nullable String by, @Nullable Outcome outcome) {
        return new BatchEvent(
                type, batch.batch(), format(time), batch.start().origin().owner(), by, null, outcome);
    }

    public static BatchEvent submitted(BatchRecord batch, @Nullable String by, @Nullable String rerunOf) {
        return new BatchEvent(
                Type.SUBMITTED,
                batch.batch(),
                format(batch.start().at()),
                batch.start().origin().owner(),
                by,
                rerunOf,
                null);
    }

    private static String format(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    /** Returns null for a stray record. The time and the audit's fields are not read. */
    public static @Nullable BatchEvent parse(byte @Nullable [] value) {
        Json json = StoredJson.parse(value, Json.class, VERSION, "an event");
        if (json == null || json.event == null) {
            return null;
        }
        Outcome outcome =
                json.event == Type.DELETED ? StoredJson.parse(value, Outcome.class, VERSION, "an event") : null;
        return new BatchEvent(json.event, json.batch, "", json.owner, null, null, outcome);
    }

    /** The {@code ended} event that belongs to this {@code deleted} one. */
    public BatchEvent asEnded(Instant now) {
        return new BatchEvent(Type.ENDED, batch, format(now), owner, null, null, outcome);
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics, Iterable<Header> headers) {
        return new ProducerRecord<>(
                topics.events(), 0, (batch + "/" + event).getBytes(UTF_8), StoredJson.toBytes(this, VERSION), headers);
    }
}

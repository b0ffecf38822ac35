package io.puzzleq.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.puzzleq.harness.Sandbox;
import io.puzzleq.kafka.status.BatchStatus;
import java.util.List;

/** Reads the event topic as a user's program would. */
public final class EventChecker {
    private EventChecker() {}

    public static List<JsonNode> eventsOf(Sandbox sandbox, String batch) {
        return PlainKafka.records(sandbox, sandbox.settings().topics().events()).stream()
                .map(record -> PlainKafka.json(PlainKafka.text(record.value())))
                .filter(event -> event.path("batch").asText().equals(batch))
                .toList();
    }

    public static List<String> typesOf(Sandbox sandbox, String batch) {
        return eventsOf(sandbox, batch).stream()
                .map(event -> event.get("event").asText())
                .toList();
    }

    public static JsonNode awaitEnded(Sandbox sandbox, String batch) {
        PlainKafka.until(() -> typesOf(sandbox, batch).contains("ended"));
        return eventsOf(sandbox, batch).stream()
                .filter(event -> event.get("event").asText().equals("ended"))
                .findFirst()
                .orElseThrow();
    }

    /** Checks that the batch has each of its events once, and that {@code ended} has its final counts. */
    public static void check(Sandbox sandbox, BatchStatus status) {
        JsonNode ended = awaitEnded(sandbox, status.batch());
        assertThat(typesOf(sandbox, status.batch()))
                .containsExactlyElementsOf(
                        status.state() == BatchStatus.State.CANCELLED
                                ? List.of("submitted", "cancelled", "ended")
                                : List.of("submitted", "ended"));
        for (String field : List.of("state", "total", "ok", "invalid", "failed", "cancelled")) {
            assertThat(ended.get(field).asText())
                    .as(field)
                    .isEqualTo(status.toJson().get(field).asText());
        }
    }
}

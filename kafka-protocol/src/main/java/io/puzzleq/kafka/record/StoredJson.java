package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JSON of the records that puzzleq writes for itself. */
final class StoredJson {
    private static final Logger LOG = LoggerFactory.getLogger(StoredJson.class);
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int VERSION = 1;

    private StoredJson() {}

    static ObjectNode newRecord() {
        return MAPPER.createObjectNode().put("v", VERSION);
    }

    static byte[] toBytes(ObjectNode json) {
        return json.toString().getBytes(UTF_8);
    }

    /**
     * Null for a tombstone, and for a stray record, which must not take every batch down with it.
     *
     * @param description such as "a tally"
     * @throws NewerFormatException for a record of a later release
     */
    static <T> @Nullable T parse(byte @Nullable [] value, String description, Function<JsonNode, T> reader) {
        if (value == null) {
            return null;
        }
        try {
            JsonNode json = MAPPER.readTree(value);
            if (json.path("v").asLong() > VERSION) {
                throw new NewerFormatException(description, json.path("v").asLong());
            }
            return reader.apply(json);
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            LOG.warn("passing over {} that puzzleq didn't write", description);
            return null;
        }
    }
}

package io.puzzleq.kafka;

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

    /** Null for a tombstone, and for a stray record, which must not take every batch down with it. */
    static <T> @Nullable T parse(byte @Nullable [] value, Function<JsonNode, T> reader) {
        try {
            return value == null ? null : reader.apply(MAPPER.readTree(value));
        } catch (IOException | IllegalArgumentException | DateTimeException e) {
            LOG.warn("passing over a batch, tally or announcement record that puzzleq didn't write");
            return null;
        }
    }
}

package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.jobs.model.JobProgress;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Maps the records that puzzleq stores for itself to and from JSON. On reading, unknown fields are ignored, a missing
 * list is empty and a missing number is 0. A missing string is an error, unless its field is marked as optional.
 */
final class StoredJson {
    private static final Logger LOG = LoggerFactory.getLogger(StoredJson.class);
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .withConfigOverride(JobProgress.class, type -> type.setInclude(JsonInclude.Value.ALL_NON_NULL))
            .withConfigOverride(String.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL)))
            .withConfigOverride(List.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Set.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Map.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();

    private StoredJson() {}

    static ObjectNode toTree(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** Writes the value's fields after {@code v}, the version of its format. */
    static byte[] toBytes(Object value, int version) {
        return MAPPER.createObjectNode()
                .put("v", version)
                .setAll(toTree(value))
                .toString()
                .getBytes(UTF_8);
    }

    /**
     * Returns null for a tombstone. It also does for a record that puzzleq didn't write, because one stray record must
     * not make every batch unreadable.
     *
     * @param description names the record in messages, such as "a tally"
     * @throws NewerFormatException if the record's version is above {@code maxVersion}
     */
    static <T> @Nullable T parse(byte @Nullable [] value, Class<T> type, int maxVersion, String description) {
        if (value == null) {
            return null;
        }
        try {
            JsonNode json = MAPPER.readTree(value);
            if (json.path("v").asLong() > maxVersion) {
                throw new NewerFormatException(description, json.path("v").asLong());
            }
            return MAPPER.treeToValue(json, type);
        } catch (IOException | IllegalArgumentException e) {
            LOG.warn("skipping {} that puzzleq didn't write", description);
            return null;
        }
    }
}

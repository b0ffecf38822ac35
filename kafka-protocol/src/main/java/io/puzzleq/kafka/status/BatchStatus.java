package io.puzzleq.kafka.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.kafka.record.Priority;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A batch's status as users see it. While the batch is being submitted, {@code total} is the count so far. */
public record BatchStatus(
        String batch,
        State state,
        long total,
        long ok,
        long invalid,
        long failed,
        long cancelled,
        @JsonSerialize(using = WholeSeconds.class) Instant submittedAt,
        @JsonUnwrapped Detail detail,
        @JsonUnwrapped BatchActivity activity) {
    /** Without its trailing zeros, a rate of 123000 would be written as 1.23E+5. */
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .withConfigOverride(JobProgress.class, type -> type.setInclude(JsonInclude.Value.ALL_NON_NULL))
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /**
     * @param unproven how many of the {@code ok} results come from a search that reached a limit
     * @param finishedAt null until the state is final
     * @param jobsPerSecond null once the state is final
     * @param secondsLeft null unless the recent results allow an estimate
     * @param idleSeconds the time since the last job was published, or null unless the batch is being submitted
     * @param resultsDeleted whether Kafka has deleted any of the results
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Detail(
            long unproven,
            List<String> inputs,

            @JsonSerialize(using = WholeSeconds.class) @Nullable
            Instant finishedAt,

            @Nullable BigDecimal jobsPerSecond,
            @Nullable Long secondsLeft,
            @Nullable Long idleSeconds,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean resultsDeleted,
            Priority priority,
            @Nullable String owner) {}

    /**
     * <pre>
     * submitting ─▶ running ─▶ done
     *     │           ├───────────┬──▶ expired
     *     └───────────┴─▶ cancelling ─▶ cancelled
     * </pre>
     */
    public enum State {
        SUBMITTING,
        RUNNING,
        DONE,
        CANCELLING,
        CANCELLED,
        EXPIRED;

        public boolean isFinal() {
            return this == DONE || this == CANCELLED || this == EXPIRED;
        }

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final class WholeSeconds extends ToStringSerializerBase {
        private static final long serialVersionUID = 1;

        WholeSeconds() {
            super(Instant.class);
        }

        @Override
        public String valueToString(Object time) {
            return ((Instant) time).truncatedTo(ChronoUnit.SECONDS).toString();
        }
    }

    public BatchStatus with(BatchActivity other) {
        return new BatchStatus(batch, state, total, ok, invalid, failed, cancelled, submittedAt, detail, other);
    }

    public long finished() {
        return ok + invalid + failed + cancelled;
    }

    public ObjectNode toJson() {
        return MAPPER.valueToTree(this);
    }
}

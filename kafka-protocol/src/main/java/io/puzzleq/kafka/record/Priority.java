package io.puzzleq.kafka.record;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How urgent a batch is, from least to most. */
public enum Priority {
    LOW,
    NORMAL,
    HIGH;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

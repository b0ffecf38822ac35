package io.puzzleq.kafka.topic;

import java.util.Locale;

/** How our producers compress their records. */
public enum Compression {
    NONE,
    GZIP,
    LZ4,
    ZSTD;

    /** Returns the name that both Kafka and our users know. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

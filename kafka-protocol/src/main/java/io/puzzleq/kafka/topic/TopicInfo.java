package io.puzzleq.kafka.topic;

import java.util.Locale;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A topic's partition count and its limit on the size of a record. */
public record TopicInfo(String name, int partitions, int maxRecordBytes) {
    /** An upper bound on the bytes that Kafka adds to a record, including those of its record batch. */
    private static final int FRAMING_BYTES = 128;

    private static final int HEADER_FRAMING_BYTES = 10;

    /** The largest value that fits beside this key and these headers. Negative if they alone are too large. */
    public long roomFor(byte @Nullable [] key, Iterable<Header> headers) {
        long room = (long) maxRecordBytes - FRAMING_BYTES - (key == null ? 0 : key.length);
        for (Header header : headers) {
            byte[] value = header.value();
            room -= HEADER_FRAMING_BYTES + 3L * header.key().length() + (value == null ? 0 : value.length);
        }
        return room;
    }

    public String describeLimit() {
        return "the limit of " + String.format(Locale.ROOT, "%,d", maxRecordBytes) + " bytes for a record on " + name;
    }
}

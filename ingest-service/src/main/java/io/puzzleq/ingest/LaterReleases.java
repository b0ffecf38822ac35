package io.puzzleq.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.UserText;
import io.puzzleq.kafka.LaterFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The batches that have a record of a later release. Such a batch is refused, and the others go on. */
final class LaterReleases {
    private static final Logger LOG = LoggerFactory.getLogger(LaterReleases.class);

    private final Map<String, LaterFormat> byBatch = new ConcurrentHashMap<>();

    /** The keys of both topics start with the batch's id. */
    <T> @Nullable T parse(ConsumerRecord<byte[], byte[]> stored, Function<byte[], @Nullable T> parser) {
        try {
            return parser.apply(stored.value());
        } catch (LaterFormat e) {
            String batch = new String(requireNonNullElse(stored.key(), new byte[0]), UTF_8).split("/", -1)[0];
            if (byBatch.put(batch, e) == null) {
                LOG.warn("passing over batch {}: {}", UserText.quote(batch), e.getMessage());
            }
            return null;
        }
    }

    boolean has(String batch) {
        return byBatch.containsKey(batch);
    }

    void refuse(String batch) {
        LaterFormat later = byBatch.get(batch);
        if (later != null) {
            throw new BatchException(BatchException.Reason.CONFLICT, "batch " + batch + ": " + later.getMessage());
        }
    }
}

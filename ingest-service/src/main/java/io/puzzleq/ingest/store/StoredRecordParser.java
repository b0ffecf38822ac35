package io.puzzleq.ingest.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.record.NewerFormatException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Parses the stored records that matter. A batch with one of a later release is refused, and the others go on. */
final class StoredRecordParser {
    private static final Logger LOG = LoggerFactory.getLogger(StoredRecordParser.class);

    private final Map<String, NewerFormatException> byBatch = new ConcurrentHashMap<>();
    private final @Nullable String only;

    /** @param only the one batch whose records are worth parsing, or null for all */
    StoredRecordParser(@Nullable String only) {
        this.only = only;
    }

    /** The keys of both topics start with the batch's id. */
    <T> @Nullable T parse(ConsumerRecord<byte[], byte[]> stored, Function<byte[], @Nullable T> parser) {
        String batch = new String(requireNonNullElse(stored.key(), new byte[0]), UTF_8).split("/", -1)[0];
        try {
            return only == null || only.equals(batch) ? parser.apply(stored.value()) : null;
        } catch (NewerFormatException e) {
            if (byBatch.put(batch, e) == null) {
                LOG.warn("passing over batch {}: {}", UserText.quote(batch), e.getMessage());
            }
            return null;
        }
    }

    boolean isRefused(String batch) {
        return byBatch.containsKey(batch);
    }

    void refuse(String batch) {
        NewerFormatException later = byBatch.get(batch);
        if (later != null) {
            throw new BatchException(BatchException.Reason.CONFLICT, "batch " + batch + ": " + later.getMessage());
        }
    }
}

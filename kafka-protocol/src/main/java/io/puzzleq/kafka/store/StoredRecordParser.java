package io.puzzleq.kafka.store;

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

/** Parses batch records and tallies. If one is in a newer format, only its own batch is refused. */
final class StoredRecordParser {
    private static final Logger LOG = LoggerFactory.getLogger(StoredRecordParser.class);

    private final Map<String, NewerFormatException> newerFormatByBatch = new ConcurrentHashMap<>();
    private final @Nullable String onlyBatch;

    /** @param onlyBatch the one batch whose records are parsed, or null for all */
    StoredRecordParser(@Nullable String onlyBatch) {
        this.onlyBatch = onlyBatch;
    }

    /** The keys of both topics start with the batch's id. */
    <T> @Nullable T parse(ConsumerRecord<byte[], byte[]> stored, Function<byte[], @Nullable T> parser) {
        String batch = new String(requireNonNullElse(stored.key(), new byte[0]), UTF_8).split("/", -1)[0];
        try {
            return onlyBatch == null || onlyBatch.equals(batch) ? parser.apply(stored.value()) : null;
        } catch (NewerFormatException e) {
            if (newerFormatByBatch.put(batch, e) == null) {
                LOG.warn("skipping batch {}: {}", UserText.quote(batch), e.getMessage());
            }
            return null;
        }
    }

    boolean hasMetNewerFormat() {
        return !newerFormatByBatch.isEmpty();
    }

    boolean hasNewerFormat(String batch) {
        return newerFormatByBatch.containsKey(batch);
    }

    void throwIfNewerFormat(String batch) {
        NewerFormatException later = newerFormatByBatch.get(batch);
        if (later != null) {
            throw new BatchException(BatchException.Reason.CONFLICT, "batch " + batch + ": " + later.getMessage());
        }
    }
}

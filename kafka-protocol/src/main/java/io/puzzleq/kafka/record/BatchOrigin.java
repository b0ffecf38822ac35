package io.puzzleq.kafka.record;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Whose a batch is, and where else its results go.
 *
 * @param owner null if only an admin may see the batch over HTTP
 */
public record BatchOrigin(
        @Nullable String owner,
        @Nullable String replyTo,
        @Nullable TraceContext trace) {
    public static final BatchOrigin NONE = new BatchOrigin(null, null, null);

    public List<Header> eventHeaders() {
        return trace == null ? List.of() : trace.headers();
    }

    public List<Header> jobHeaders() {
        List<Header> headers = new ArrayList<>(eventHeaders());
        if (replyTo != null) {
            headers.add(JobHeaders.of(JobHeaders.REPLY_TOPIC, replyTo));
        }
        return headers;
    }

    /** A service holds this for every batch, so it is shared where it can be. */
    BatchOrigin ownerOnly() {
        return owner == null ? NONE : new BatchOrigin(owner.intern(), null, null);
    }
}

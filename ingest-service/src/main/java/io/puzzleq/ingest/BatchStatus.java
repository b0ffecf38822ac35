package io.puzzleq.ingest;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.kafka.BatchRecord;
import io.puzzleq.kafka.Tally;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Locale;

/** Where a batch stands. While it is being submitted, {@code total} is the count so far. */
public record BatchStatus(
        String batch,
        State state,
        long total,
        long ok,
        long invalid,
        long failed,
        long cancelled,
        Instant submittedAt) {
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

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static BatchStatus of(BatchRecord record, Collection<Tally> tallies) {
        long ok = tallies.stream().mapToLong(Tally::ok).sum();
        long invalid = tallies.stream().mapToLong(Tally::invalid).sum();
        long failed = tallies.stream().mapToLong(Tally::failed).sum();
        long cancelled = tallies.stream().mapToLong(Tally::cancelled).sum();
        long finished = ok + invalid + failed + cancelled;
        State state;
        if (record.expired()) {
            state = State.EXPIRED;
        } else if (record.cancelled()) {
            state = finished < record.jobs() ? State.CANCELLING : State.CANCELLED;
        } else if (record.complete()) {
            state = finished < record.jobs() ? State.RUNNING : State.DONE;
        } else {
            state = State.SUBMITTING;
        }
        // Tallies are read after the record, and may count jobs that were published in between.
        long total = record.isClosed() ? record.jobs() : Math.max(record.jobs(), finished);
        return new BatchStatus(record.batch(), state, total, ok, invalid, failed, cancelled, record.submittedAt());
    }

    public long finished() {
        return ok + invalid + failed + cancelled;
    }

    public ObjectNode toJson() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("batch", batch)
                .put("state", state.toString())
                .put("total", total)
                .put("ok", ok)
                .put("invalid", invalid)
                .put("failed", failed)
                .put("cancelled", cancelled)
                .put("submittedAt", submittedAt.truncatedTo(ChronoUnit.SECONDS).toString());
    }
}

package io.puzzleq.ingest.status;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.ingest.store.BatchTopicReader;
import io.puzzleq.ingest.store.TallyTopicReader;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Tally;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a batch stands. While it is being submitted, {@code total} is the count so far. */
public record BatchStatus(
        String batch,
        State state,
        long total,
        long ok,
        long invalid,
        long failed,
        long cancelled,
        Instant submittedAt,
        Detail detail) {
    /**
     * @param unproven those of {@code ok} whose search reached a limit
     * @param finishedAt null unless the state is final
     * @param rate null once it is
     * @param idleSeconds while it is submitting, since its last job came
     * @param resultsDeleted whether Kafka has deleted any of its results
     */
    public record Detail(
            long unproven,
            List<String> inputs,
            @Nullable Instant finishedAt,
            RateEstimator.@Nullable Estimate rate,
            long idleSeconds,
            boolean resultsDeleted) {}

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

    public static State stateOf(BatchRecord record, long finished) {
        if (record.expired()) {
            return State.EXPIRED;
        } else if (record.cancelled()) {
            return finished < record.jobs() ? State.CANCELLING : State.CANCELLED;
        } else if (record.complete()) {
            return finished < record.jobs() ? State.RUNNING : State.DONE;
        }
        return State.SUBMITTING;
    }

    static BatchStatus of(
            BatchTopicReader.Outline batch, BatchTallies counts, TallyTopicReader tallies, boolean resultsDeleted) {
        BatchRecord record = batch.record();

        long finished = counts.sum(Tally::finished);
        State state = stateOf(record, finished);
        // Tallies are read after the record, and may count jobs that were published in between.
        long total = record.isClosed() ? record.jobs() : Math.max(record.jobs(), finished);
        Detail detail = new Detail(
                counts.sum(Tally::unproven),
                record.start().inputs(),
                state.isFinal() ? Instant.ofEpochMilli(Math.max(batch.writtenAtMillis(), counts.lastAtMillis())) : null,
                state.isFinal() ? null : tallies.rate(record.batch(), record.isClosed() ? total - finished : -1),
                Math.max(0, System.currentTimeMillis() - batch.writtenAtMillis()) / 1000,
                resultsDeleted);
        return new BatchStatus(
                record.batch(),
                state,
                total,
                counts.sum(Tally::ok),
                counts.sum(Tally::invalid),
                counts.sum(Tally::failed),
                counts.sum(Tally::cancelled),
                record.start().at(),
                detail);
    }

    public long finished() {
        return ok + invalid + failed + cancelled;
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("batch", batch)
                .put("state", state.toString())
                .put("total", total)
                .put("ok", ok)
                .put("invalid", invalid)
                .put("failed", failed)
                .put("cancelled", cancelled)
                .put("submittedAt", inSeconds(submittedAt))
                .put("unproven", detail.unproven);
        detail.inputs.forEach(json.putArray("inputs")::add);
        if (detail.finishedAt != null) {
            json.put("finishedAt", inSeconds(detail.finishedAt));
        }
        if (detail.rate != null) {
            json.put(
                    "jobsPerSecond",
                    new BigDecimal(new BigDecimal(detail.rate.jobsPerSecond(), new MathContext(3)).toPlainString()));
            if (detail.rate.secondsLeft() != null) {
                json.put("secondsLeft", detail.rate.secondsLeft());
            }
        }
        if (state == State.SUBMITTING) {
            json.put("idleSeconds", detail.idleSeconds);
        }
        return detail.resultsDeleted ? json.put("resultsDeleted", true) : json;
    }

    private static String inSeconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}

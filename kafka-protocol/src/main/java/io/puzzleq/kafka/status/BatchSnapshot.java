package io.puzzleq.kafka.status;

import io.puzzleq.kafka.record.BatchEvent;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Tally;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;

/**
 * A batch's record and its tallies at one moment. Its state and its status follow from these alone.
 *
 * @param writtenAt when the record was written
 */
public record BatchSnapshot(BatchRecord record, Instant writtenAt, BatchTallies tallies) {
    private static final MathContext RATE_DIGITS = new MathContext(3);
    private static final Duration MAX_PAUSE_OF_SUBMIT = Duration.ofMinutes(1);

    public String batch() {
        return record.batch();
    }

    /** Whether some job that has been published has no result yet. */
    public boolean lacksResults() {
        return tallies.sum(Tally::finished) < record.jobs();
    }

    public BatchStatus.State state() {
        if (record.expired()) {
            return BatchStatus.State.EXPIRED;
        } else if (record.inputComplete() && !lacksResults() && tallies.sum(Tally::cancelled) == 0) {
            // A cancel that is committed just after the last result must not change how the batch has ended.
            return BatchStatus.State.DONE;
        } else if (record.cancelled()) {
            return lacksResults() ? BatchStatus.State.CANCELLING : BatchStatus.State.CANCELLED;
        }
        return record.inputComplete() ? BatchStatus.State.RUNNING : BatchStatus.State.SUBMITTING;
    }

    /** Whether the batch has all its jobs and still waits for results. Only such a batch can expire. */
    public boolean awaitsResults() {
        return record.isClosed() && !state().isFinal();
    }

    /** Whether jobs of the batch wait in its queue, or are about to come. */
    public boolean usesItsQueue(Instant now) {
        return isBeingSubmitted(now) || !state().isFinal() && lacksResults();
    }

    public boolean isBeingSubmitted(Instant now) {
        return !record.isClosed() && writtenAt.plus(MAX_PAUSE_OF_SUBMIT).isAfter(now);
    }

    /** For a batch that has ended. */
    public BatchEvent.Outcome outcome() {
        return new BatchEvent.Outcome(
                state().toString(),
                record.jobs(),
                tallies.sum(Tally::ok),
                tallies.sum(Tally::invalid),
                tallies.sum(Tally::failed),
                tallies.sum(Tally::cancelled));
    }

    public long unfinishedJobs() {
        return Math.max(0, record.jobs() - tallies.sum(Tally::finished));
    }

    public BatchSnapshot asExpired(Instant now) {
        return new BatchSnapshot(record.asExpired(), now, tallies);
    }

    public Instant lastChangeAt() {
        return Instant.ofEpochMilli(Math.max(writtenAt.toEpochMilli(), tallies.lastAtMillis()));
    }

    public BatchStatus status(Instant now, RateEstimator rate, boolean resultsDeleted) {
        BatchStatus.State state = state();
        long finished = tallies.sum(Tally::finished);
        // Tallies are read after the record, so they may count jobs that were published in between.
        long total = record.isClosed() ? record.jobs() : Math.max(record.jobs(), finished);
        RateEstimator.Estimate estimate =
                state.isFinal() ? null : rate.estimate(now.toEpochMilli(), record.isClosed() ? total - finished : -1);
        BatchStatus.Detail detail = new BatchStatus.Detail(
                tallies.sum(Tally::unproven),
                record.start().inputs(),
                state.isFinal() ? lastChangeAt() : null,
                estimate == null
                        ? null
                        : new BigDecimal(new BigDecimal(estimate.jobsPerSecond(), RATE_DIGITS).toPlainString()),
                estimate == null ? null : estimate.secondsLeft(),
                state == BatchStatus.State.SUBMITTING
                        ? Math.max(0, Duration.between(writtenAt, now).toSeconds())
                        : null,
                resultsDeleted,
                record.start().urgency().priority(),
                record.start().origin().owner());
        return new BatchStatus(
                record.batch(),
                state,
                total,
                tallies.sum(Tally::ok),
                tallies.sum(Tally::invalid),
                tallies.sum(Tally::failed),
                tallies.sum(Tally::cancelled),
                record.start().at(),
                detail,
                BatchActivity.NONE);
    }
}

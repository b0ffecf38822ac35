package io.puzzleq.kafka.status;

import io.puzzleq.kafka.topic.Retention;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Decides which batches are old enough to be deleted without anyone asking. */
public final class ForgetRule {
    /** A batch stays listed for this long after its results were due to be deleted, to say that they are. */
    public static final Duration GRACE_PERIOD = Duration.ofDays(7);

    private final Instant lastChangeBefore;
    private final Instant oldestResult;

    /**
     * @param resultRetention of the result topic: negative if it is unlimited, and null if it is not known
     * @param oldestResult the time of the oldest record on that topic
     */
    public ForgetRule(Instant now, @Nullable Duration resultRetention, Instant oldestResult) {
        boolean isLimited = resultRetention != null && !resultRetention.isNegative();
        lastChangeBefore = now.minus(GRACE_PERIOD).minus(isLimited ? resultRetention : Retention.DEFAULT_OF_RESULTS);
        this.oldestResult = oldestResult;
    }

    /** A batch that still waits for results is never forgotten. One whose submit broke off is. */
    public boolean allows(BatchSnapshot batch) {
        return !batch.awaitsResults()
                && batch.lastChangeAt().isBefore(lastChangeBefore)
                && batch.tallies().areAllOlderThan(oldestResult);
    }
}

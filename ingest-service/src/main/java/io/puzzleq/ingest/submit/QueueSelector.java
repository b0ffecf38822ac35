package io.puzzleq.ingest.submit;

import io.puzzleq.kafka.status.BatchSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.IntStream;

/** Picks the queue for a new batch: the one with the fewest unfinished batches, and the first on a tie. */
public final class QueueSelector {
    /**
     * An unfinished batch's use of a queue.
     *
     * @param order the claim's offset on the batch topic, which settles a race between submits
     */
    public record Claim(String batch, int queue, long order) {}

    /** An open batch with no unsolved job keeps its claim for this long after its last job was published. */
    private static final Duration CLAIM_LIFETIME = Duration.ofMinutes(1);

    private QueueSelector() {}

    static boolean isBeingSubmitted(BatchSnapshot batch, Instant now) {
        return !batch.record().isClosed()
                && batch.writtenAt().plus(CLAIM_LIFETIME).isAfter(now);
    }

    static boolean holdsClaim(BatchSnapshot batch, Instant now) {
        return isBeingSubmitted(batch, now) || batch.lacksResults();
    }

    /**
     * A batch that has claimed a queue keeps it, unless earlier claims that it had not seen make another one better.
     *
     * @param claims of the unfinished batches, with this one's if it has made one
     */
    static int of(String batch, Collection<Claim> claims, int queues) {
        Claim own = claims.stream()
                .filter(claim -> claim.batch.equals(batch))
                .findAny()
                .orElse(null);
        int[] counts = new int[queues];
        for (Claim claim : claims) {
            boolean cameLater = own != null && claim.queue == own.queue && claim.order >= own.order;
            if (claim.queue < queues && !cameLater) {
                counts[claim.queue]++;
            }
        }
        return IntStream.range(0, queues)
                .reduce(
                        own == null || own.queue >= queues ? 0 : own.queue,
                        (best, it) -> counts[it] < counts[best] ? it : best);
    }
}

package io.puzzleq.kafka.status;

import io.puzzleq.kafka.record.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The latest tally of each writer of one batch.
 *
 * @param lastAtMillis when the last of them was written, by its worker's clock
 */
public record BatchTallies(List<Tally> tallies, long lastAtMillis) {
    public static final BatchTallies NONE = new BatchTallies(List.of(), 0);

    /** Workers' clocks may differ by this much. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofHours(1);

    public BatchTallies with(Tally tally, long atMillis) {
        List<Tally> next = new ArrayList<>(without(tally.writer()).tallies);
        next.add(tally);
        return new BatchTallies(List.copyOf(next), Math.max(lastAtMillis, atMillis));
    }

    public BatchTallies without(String writer) {
        List<Tally> next = new ArrayList<>(tallies);
        next.removeIf(tally -> tally.writer().equals(writer));
        return new BatchTallies(next, lastAtMillis);
    }

    public long sum(ToLongFunction<Tally> count) {
        long sum = 0;
        for (Tally tally : tallies) {
            sum += count.applyAsLong(tally);
        }
        return sum;
    }

    /** Whether every result that these count was surely written before the time. */
    boolean areAllOlderThan(Instant time) {
        return Instant.ofEpochMilli(lastAtMillis).plus(MAX_CLOCK_SKEW).isBefore(time);
    }
}

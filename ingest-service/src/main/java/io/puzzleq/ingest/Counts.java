package io.puzzleq.ingest;

import io.puzzleq.kafka.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The latest tally of each writer of one batch.
 *
 * @param lastAtMillis when the last was written, by its worker's clock
 */
record Counts(List<Tally> tallies, long lastAtMillis) {
    static final Counts NONE = new Counts(List.of(), 0);

    Counts with(Tally tally, long atMillis) {
        List<Tally> next = new ArrayList<>(without(tally.writer()).tallies);
        next.add(tally);
        return new Counts(List.copyOf(next), Math.max(lastAtMillis, atMillis));
    }

    Counts without(String writer) {
        List<Tally> next = new ArrayList<>(tallies);
        next.removeIf(tally -> tally.writer().equals(writer));
        return new Counts(next, lastAtMillis);
    }

    long sum(ToLongFunction<Tally> count) {
        long sum = 0;
        for (Tally tally : tallies) {
            sum += count.applyAsLong(tally);
        }
        return sum;
    }
}

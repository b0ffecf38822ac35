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
record BatchTallies(List<Tally> tallies, long lastAtMillis) {
    static final BatchTallies NONE = new BatchTallies(List.of(), 0);

    BatchTallies with(Tally tally, long atMillis) {
        List<Tally> next = new ArrayList<>(without(tally.writer()).tallies);
        next.add(tally);
        return new BatchTallies(List.copyOf(next), Math.max(lastAtMillis, atMillis));
    }

    BatchTallies without(String writer) {
        List<Tally> next = new ArrayList<>(tallies);
        next.removeIf(tally -> tally.writer().equals(writer));
        return new BatchTallies(next, lastAtMillis);
    }

    long sum(ToLongFunction<Tally> count) {
        long sum = 0;
        for (Tally tally : tallies) {
            sum += count.applyAsLong(tally);
        }
        return sum;
    }
}

package io.puzzleq.kafka.status;

import io.puzzleq.kafka.record.PackedPosition;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/**
 * What is left on the result topic, which tells whether Kafka has deleted a batch's results. It must be read after the
 * tallies that it is asked about.
 *
 * @param starts the first offset of each partition
 * @param ends the offset after the last record of each partition
 * @param oldest the time of the oldest record, or {@link Instant#MAX} if there is none
 */
public record RetainedResults(List<Long> starts, List<Long> ends, Instant oldest) {

    /** A tally that doesn't say where its results are is judged by its time, which tells only once all are gone. */
    public boolean hasDeletedAny(BatchTallies batch) {
        return batch.tallies().stream()
                .anyMatch(tally -> tally.firstResults().length == 0
                        ? batch.areAllOlderThan(oldest)
                        : LongStream.of(tally.firstResults()).anyMatch(this::isGone));
    }

    /** A position past the end belongs to an earlier topic of the same name. */
    private boolean isGone(long position) {
        int partition = PackedPosition.partition(position);
        long offset = PackedPosition.offset(position);
        return partition >= starts.size() || offset < starts.get(partition) || offset >= ends.get(partition);
    }
}

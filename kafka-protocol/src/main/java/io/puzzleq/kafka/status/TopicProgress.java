package io.puzzleq.kafka.status;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How far retention and the workers have come in one job topic. Both lists have an offset for each partition.
 *
 * @param start the first offset that Kafka has not deleted
 * @param committed the workers' committed offset
 */
public record TopicProgress(List<Long> start, List<Long> committed) {
    /** Whether every record before these offsets is either finished or deleted. */
    public boolean hasPassed(List<Long> offsets) {
        return IntStream.range(0, Math.min(offsets.size(), Math.min(start.size(), committed.size())))
                .allMatch(partition ->
                        Math.max(start.get(partition), committed.get(partition)) >= offsets.get(partition));
    }

    boolean hasEverDeletedRecords() {
        return start.stream().anyMatch(offset -> offset > 0);
    }
}

package io.puzzleq.ingest.status;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.PackedPosition;
import io.puzzleq.kafka.record.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tells whether Kafka has deleted batches' results. It keeps what it reads, so it serves one question, after the tallies. */
final class ResultRetention {
    /** For workers' clocks that differ. */
    private static final Duration SKEW = Duration.ofHours(1);

    private final ClusterConnection cluster;
    private final String topic;
    private List<Long> starts = List.of();
    private List<Long> ends = List.of();
    private @Nullable Instant oldest;

    ResultRetention(ClusterConnection cluster) {
        this.cluster = cluster;
        topic = cluster.topics().results();
    }

    boolean hasDeletedAny(BatchTallies counts) {
        for (Tally tally : counts.tallies()) {
            // The first release doesn't say where its results are.
            if (tally.firstResults().length == 0
                    ? hasDeletedAll(counts)
                    : LongStream.of(tally.firstResults()).anyMatch(this::isGone)) {
                return true;
            }
        }
        return false;
    }

    private boolean isGone(long spot) {
        if (starts.isEmpty()) {
            starts = cluster.startOffsets(topic);
            ends = cluster.endOffsets(topic);
        }
        int partition = PackedPosition.partition(spot);
        return partition >= starts.size()
                || PackedPosition.offset(spot) < starts.get(partition)
                || PackedPosition.offset(spot) >= ends.get(partition);
    }

    boolean hasDeletedAll(BatchTallies counts) {
        if (oldest == null) {
            oldest = requireNonNullElse(cluster.oldestTimestamp(topic), Instant.MAX);
        }
        return Instant.ofEpochMilli(counts.lastAtMillis()).plus(SKEW).isBefore(oldest);
    }
}

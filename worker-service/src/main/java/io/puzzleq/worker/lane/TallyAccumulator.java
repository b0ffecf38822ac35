package io.puzzleq.worker.lane;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.PackedPosition;
import io.puzzleq.kafka.record.Tally;
import io.puzzleq.worker.record.ResultRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * A lane's running counts of results, for each batch. A tally holds totals, so it is right only if every earlier
 * transaction of its writer committed. After a failed transaction these counts are thrown away, and the lane counts
 * from zero under a new writer id.
 */
public final class TallyAccumulator {
    private static final int MAX_BATCHES = 1000;

    private static final class BatchCounts {
        final long[] byStatus = new long[ResultStatus.values().length];
        final BitSet partitions = new BitSet();
        final List<Future<RecordMetadata>> firstSends = new ArrayList<>();
        long[] firstResults = {};
        long unproven;
    }

    private final Map<String, BatchCounts> byBatch = new HashMap<>();
    private final Set<String> changed = new HashSet<>();
    private String writer = UUID.randomUUID().toString();
    private boolean awaitsOffsets;

    public void count(String batch, ResultRecords resultRecords, Future<RecordMetadata> sent) {
        BatchCounts counts = byBatch.computeIfAbsent(batch, key -> new BatchCounts());
        counts.byStatus[resultRecords.status().ordinal()]++;
        counts.unproven += resultRecords.unproven() ? 1 : 0;
        int partition = resultRecords.result().partition();
        if (!counts.partitions.get(partition)) {
            counts.partitions.set(partition);
            counts.firstSends.add(sent);
            awaitsOffsets = true;
        }
        changed.add(batch);
    }

    /** Whether the producer must be flushed before {@link #takeChanges}. */
    boolean awaitsOffsets() {
        return awaitsOffsets;
    }

    /** The tallies that the open transaction must carry. */
    public List<Tally> takeChanges() {
        List<Tally> tallies = new ArrayList<>();
        for (String batch : changed) {
            BatchCounts counts = requireNonNull(byBatch.get(batch));
            counts.firstResults = LongStream.concat(
                            LongStream.of(counts.firstResults),
                            counts.firstSends.stream()
                                    .map(sent -> KafkaFailures.await(sent, Duration.ZERO))
                                    .mapToLong(metadata -> PackedPosition.of(metadata.partition(), metadata.offset())))
                    .toArray();
            counts.firstSends.clear();
            tallies.add(new Tally(
                    batch,
                    writer,
                    counts.byStatus[ResultStatus.OK.ordinal()],
                    counts.byStatus[ResultStatus.INVALID.ordinal()],
                    counts.byStatus[ResultStatus.FAILED.ordinal()],
                    counts.byStatus[ResultStatus.CANCELLED.ordinal()],
                    counts.unproven,
                    counts.firstResults));
        }
        changed.clear();
        awaitsOffsets = false;
        if (byBatch.size() > MAX_BATCHES) {
            byBatch.clear();
            writer = UUID.randomUUID().toString(); // Counting from zero under the old id would overwrite its totals.
        }
        return tallies;
    }
}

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
 * A lane's running counts. They are written whole, so they are right only while every earlier write of this writer is
 * known to be committed. A transaction that fails takes its book with it.
 */
public final class TallyAccumulator {
    private static final int MAX_BATCHES = 1000;

    private static final class BatchCounts {
        final long[] counts = new long[ResultStatus.values().length];
        final BitSet partitions = new BitSet();
        final List<Future<RecordMetadata>> firstSends = new ArrayList<>();
        long[] firstResults = {};
        long unproven;
    }

    private final Map<String, BatchCounts> pages = new HashMap<>();
    private final Set<String> changed = new HashSet<>();
    private String writer = UUID.randomUUID().toString();
    private boolean awaitsOffsets;

    public void count(String batch, ResultRecords reply, Future<RecordMetadata> sent) {
        BatchCounts page = pages.computeIfAbsent(batch, key -> new BatchCounts());
        page.counts[reply.status().ordinal()]++;
        page.unproven += reply.unproven() ? 1 : 0;
        int partition = reply.result().partition();
        if (!page.partitions.get(partition)) {
            page.partitions.set(partition);
            page.firstSends.add(sent);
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
            BatchCounts page = requireNonNull(pages.get(batch));
            page.firstResults = LongStream.concat(
                            LongStream.of(page.firstResults),
                            page.firstSends.stream()
                                    .map(sent -> KafkaFailures.await(sent, Duration.ZERO))
                                    .mapToLong(place -> PackedPosition.of(place.partition(), place.offset())))
                    .toArray();
            page.firstSends.clear();
            tallies.add(new Tally(
                    batch,
                    writer,
                    page.counts[ResultStatus.OK.ordinal()],
                    page.counts[ResultStatus.INVALID.ordinal()],
                    page.counts[ResultStatus.FAILED.ordinal()],
                    page.counts[ResultStatus.CANCELLED.ordinal()],
                    page.unproven,
                    page.firstResults));
        }
        changed.clear();
        awaitsOffsets = false;
        if (pages.size() > MAX_BATCHES) {
            pages.clear();
            writer = UUID.randomUUID().toString(); // counting from zero under the old id would overwrite its totals
        }
        return tallies;
    }
}

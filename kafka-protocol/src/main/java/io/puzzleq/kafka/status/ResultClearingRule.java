package io.puzzleq.kafka.status;

import io.puzzleq.kafka.record.BatchRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Decides which old results and dead letters may be deleted. Their retention counts from the end of their batch. */
public final class ResultClearingRule {
    /** A dead letter has its worker's time, and a batch that of its submit. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofHours(1);

    private final Instant retainedSince;

    /** @param retainedSince the present time less the retention */
    public ResultClearingRule(Instant retainedSince) {
        this.retainedSince = retainedSince;
    }

    /** A submit that broke off has ended with its last job or result. An expired batch waits for no more. */
    public boolean keepsResultsOf(BatchSnapshot batch) {
        return !batch.state().isFinal() && batch.lacksResults()
                || batch.lastChangeAt().isAfter(retainedSince);
    }

    /** Lowers the offsets before which results are deleted, so that none of this batch's is. */
    public static void spareResultsOf(BatchRecord batch, Map<TopicPartition, Long> offsets) {
        List<Long> from = batch.start().resultsFrom();
        offsets.replaceAll((partition, offset) ->
                Math.min(offset, partition.partition() < from.size() ? from.get(partition.partition()) : 0));
    }

    /** Returns the time before which dead letters may be deleted. */
    public Instant deadLettersBefore(List<BatchSnapshot> kept) {
        return kept.stream()
                .map(batch -> batch.record().start().at().minus(MAX_CLOCK_SKEW))
                .reduce(retainedSince, (one, other) -> one.isBefore(other) ? one : other);
    }
}

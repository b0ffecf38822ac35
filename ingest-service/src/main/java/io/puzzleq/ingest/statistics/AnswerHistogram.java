package io.puzzleq.ingest.statistics;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Counts answers, which are not negative, in bins of equal width. The width doubles whenever there would be too many bins. */
final class AnswerHistogram {
    private static final int MAX_BINS = 48;

    private NavigableMap<Long, Long> countByBin = new TreeMap<>();
    private long binWidth = 1;
    private final LongSummaryStatistics summary = new LongSummaryStatistics();

    void add(long answer) {
        summary.accept(answer);
        while (summary.getMax() / binWidth - summary.getMin() / binWidth >= MAX_BINS) {
            NavigableMap<Long, Long> wider = new TreeMap<>();
            countByBin.forEach((bin, count) -> wider.merge(bin / 2, count, Long::sum));
            countByBin = wider;
            binWidth *= 2;
        }
        countByBin.merge(answer / binWidth, 1L, Long::sum);
    }

    /** There must be an answer. */
    void writeTo(ObjectNode json) {
        json.put("min", summary.getMin())
                .put("max", summary.getMax())
                .put("mean", summary.getAverage())
                .put("binStart", countByBin.firstKey() * binWidth)
                .put("binWidth", binWidth);
        ArrayNode counts = json.putArray("counts");
        LongStream.rangeClosed(countByBin.firstKey(), countByBin.lastKey())
                .forEach(bin -> counts.add(countByBin.getOrDefault(bin, 0L)));
    }
}

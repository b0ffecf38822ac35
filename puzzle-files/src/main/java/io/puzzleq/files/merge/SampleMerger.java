package io.puzzleq.files.merge;

import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SampleSummary;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/** Adds up the summaries of a sample's parts. */
public final class SampleMerger implements PartMerger {
    private final SampleSummary summary = new SampleSummary();
    private final Set<Integer> added = new HashSet<>();
    private String random = "";

    @Override
    public void add(int k, Function<ResultField, String> result) {
        if (!random.isEmpty() && !random.equals(result.apply(SampleSummary.RANDOM_FIELD))) {
            throw new IllegalArgumentException("its parts differ in random");
        }
        random = result.apply(SampleSummary.RANDOM_FIELD);
        if (added.add(k)) {
            SummaryJson.addTo(summary, result.apply(SampleSummary.FIELD));
        }
    }

    @Override
    public Answer merged(boolean complete) {
        return result -> summary.writeTo(result, random);
    }
}

package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.ResultField;
import io.puzzleq.jobs.model.SampleSummary;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up the summaries of a sample's parts. No sum can overflow, because each part is checked against its boards. */
final class SampleMerger implements PartMerger {
    private final Kind kind;
    private final SampleSummary earlierParts = new SampleSummary();
    private String random = "";
    private int currentK = -1;

    /** A part that was solved several times counts with the summary that has the fewest unproven boards. */
    private @Nullable SampleSummary current;

    SampleMerger(Kind kind) {
        this.kind = kind;
    }

    @Override
    public void add(Part part, Function<ResultField, String> result) {
        SampleSummary summary = SampleResult.parse(kind, part, result).summary();
        if (current == null) {
            random = result.apply(SampleSummary.RANDOM_FIELD);
        } else if (!random.equals(result.apply(SampleSummary.RANDOM_FIELD))) {
            throw new IllegalArgumentException("its random differs from that of the other parts");
        } else if (!summary.totals().keySet().equals(current.totals().keySet())) {
            throw new IllegalArgumentException("its summary has other fields than those of the other parts");
        } else if (part.k() != currentK) {
            earlierParts.addAll(current);
        } else if (summary.unproven().value().compareTo(current.unproven().value()) >= 0) {
            if (summary.unproven().value().signum() == 0 && !hasSameCounts(summary, current)) {
                throw new IllegalArgumentException("it is given twice, with different summaries");
            }
            return;
        }
        currentK = part.k();
        current = summary;
    }

    private static boolean hasSameCounts(SampleSummary one, SampleSummary other) {
        return one.answers().equals(other.answers())
                && one.totals().keySet().stream()
                        .allMatch(name ->
                                one.count(name).value().equals(other.count(name).value()));
    }

    @Override
    public Answer merged(boolean hasAllParts) {
        SampleSummary all = new SampleSummary();
        all.addAll(earlierParts);
        all.addAll(requireNonNull(current));
        return result -> all.writeTo(result, random);
    }
}

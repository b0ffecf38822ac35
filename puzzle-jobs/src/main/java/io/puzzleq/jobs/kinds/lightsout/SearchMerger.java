package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.PartMerger;
import io.puzzleq.jobs.model.ResultField;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the best presses of a search's parts, and the best bound of each. */
final class SearchMerger implements PartMerger {
    private final Map<Integer, Integer> bounds = new HashMap<>();
    private @Nullable LightsOutAnswer best;

    @Override
    public void add(int k, Function<ResultField, String> result) {
        boolean solvable = !result.apply(LightsOutAnswer.PRESSES).isEmpty();
        String json = result.apply(solvable ? LightsOutAnswer.PRESSES : LightsOutAnswer.WITNESS);
        Cells cells = JobDecoder.grid(json, requireNonNull(Kinds.find("lights-out")));
        if (best != null
                && (solvable != best.count() >= 0
                        || !cells.size().equals(best.cells().size()))) {
            throw new IllegalArgumentException("it is of another board");
        }
        bounds.merge(k, solvable ? Integer.parseInt(result.apply(LightsOutAnswer.PART_BOUND)) : 0, Math::max);
        int count = solvable ? cells.sum() : -1;
        if (best == null || count < best.count() || count == best.count() && cells.readsLessThan(best.cells())) {
            String nullity = result.apply(LightsOutAnswer.NULLITY);
            String works = result.apply(LightsOutAnswer.ATTEMPT_WORKS);
            best = new LightsOutAnswer(
                    cells,
                    count,
                    0,
                    nullity.isEmpty() ? LightsOutAnswer.NO_NULLITY : Integer.parseInt(nullity),
                    json.startsWith("{"),
                    works.isEmpty() ? null : works.equals("true"));
        }
    }

    /** Nothing is known of a share that is missing. */
    @Override
    public Answer merged(boolean complete) {
        LightsOutAnswer found = requireNonNull(best);
        int bound = complete ? Math.min(found.count(), Collections.min(bounds.values())) : 0;
        return new LightsOutAnswer(
                found.cells(), found.count(), bound, found.nullity(), found.packed(), found.attemptWorks());
    }
}

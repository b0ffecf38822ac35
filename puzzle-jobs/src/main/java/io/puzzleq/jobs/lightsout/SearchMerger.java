package io.puzzleq.jobs.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.PartMerger;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.json.JobDecoder;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the best presses of a search's parts, and the best bound of each. */
final class SearchMerger implements PartMerger {
    private final Map<Integer, Integer> bounds = new HashMap<>();
    private @Nullable Presses best;

    @Override
    public void add(int k, Function<ResultField, String> result) {
        boolean solvable = !result.apply(Presses.PRESSES).isEmpty();
        String json = result.apply(solvable ? Presses.PRESSES : Presses.WITNESS);
        Cells cells = JobDecoder.grid(json, requireNonNull(Kinds.find("lights-out")));
        if (best != null
                && (solvable != best.count() >= 0
                        || !cells.size().equals(best.cells().size()))) {
            throw new IllegalArgumentException("it is of another board");
        }
        bounds.merge(k, solvable ? Integer.parseInt(result.apply(Presses.PART_BOUND)) : 0, Math::max);
        int count = solvable ? cells.sum() : -1;
        if (best == null || count < best.count() || count == best.count() && cells.readsLessThan(best.cells())) {
            String nullity = result.apply(Presses.NULLITY);
            String works = result.apply(Presses.ATTEMPT_WORKS);
            best = new Presses(
                    cells,
                    count,
                    0,
                    nullity.isEmpty() ? Presses.NO_NULLITY : Integer.parseInt(nullity),
                    json.startsWith("{"),
                    works.isEmpty() ? null : works.equals("true"));
        }
    }

    /** Nothing is known of a share that is missing. */
    @Override
    public Answer merged(boolean complete) {
        Presses found = requireNonNull(best);
        int bound = complete ? Math.min(found.count(), Collections.min(bounds.values())) : 0;
        return new Presses(found.cells(), found.count(), bound, found.nullity(), found.packed(), found.attemptWorks());
    }
}

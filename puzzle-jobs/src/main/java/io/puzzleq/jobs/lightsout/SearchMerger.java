package io.puzzleq.jobs.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.PartMerger;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.jobs.json.JobDecoder;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutResult;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the best presses of a search's parts, and the best bound of each. */
final class SearchMerger implements PartMerger {
    private final Map<Integer, Integer> bounds = new HashMap<>();
    private @Nullable Grid best;
    private boolean solvable;
    private boolean packed;
    private int nullity;

    @Override
    public void add(int k, Function<ResultField, String> result) {
        boolean hasPresses = !result.apply(Presses.PRESSES).isEmpty();
        String cells = result.apply(hasPresses ? Presses.PRESSES : Presses.WITNESS);
        Grid grid = JobDecoder.grid(cells, requireNonNull(Kinds.find("lights-out")));
        if (best != null && (solvable != hasPresses || grid.rows() != best.rows() || grid.cols() != best.cols())) {
            throw new IllegalArgumentException("it is of another board");
        }
        solvable = hasPresses;
        nullity = Integer.parseInt(result.apply(Presses.NULLITY));
        bounds.merge(k, solvable ? Integer.parseInt(result.apply(Presses.PART_BOUND)) : 0, Math::max);
        if (best == null
                || grid.count() < best.count()
                || grid.count() == best.count() && Arrays.compareUnsigned(grid.toPacked(), best.toPacked()) < 0) {
            best = grid;
            packed = cells.startsWith("{");
        }
    }

    /** Nothing is known of a share that is missing. */
    @Override
    public Answer merged(boolean complete) {
        Grid grid = requireNonNull(best);
        int bound = complete ? Math.min(grid.count(), Collections.min(bounds.values())) : 0;
        return new Presses(
                solvable
                        ? new LightsOutResult.Solved(grid, nullity, bound)
                        : new LightsOutResult.Unsolvable(grid, nullity),
                packed);
    }
}

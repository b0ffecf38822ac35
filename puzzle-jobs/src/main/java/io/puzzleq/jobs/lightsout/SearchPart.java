package io.puzzleq.jobs.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.Means;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.Picture;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.ResultField;
import io.puzzleq.jobs.Values;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutPart;
import io.puzzleq.solver.LightsOutResult;
import io.puzzleq.solver.SearchCost;

/** One share of the search for a board's fewest presses. */
record SearchPart(LightsOutPuzzle whole, Part share) implements Puzzle {
    /** Changes whenever the library's shares do. */
    private static final String SCHEME = "cosets-1";

    @Override
    public Grid grid() {
        return whole.grid();
    }

    @Override
    public Values values() {
        return whole.values();
    }

    @Override
    public SearchCost cost() {
        return whole.cost(share.n());
    }

    @Override
    public long workingBytes() {
        return whole.workingBytes();
    }

    @Override
    public Answer solve(Means means) {
        LightsOutPart found = LightsOutPuzzle.SOLVER.solvePart(
                whole.toChange(),
                values().get(LightsOut.WRAP),
                share.k(),
                share.n(),
                LightsOutPuzzle.limits(values(), means),
                means.onGrowth());
        boolean packed = values().get(LightsOut.PACKED);
        Kind kind = requireNonNull(Kinds.find("lights-out"));
        String digest = JobEncoder.digest(kind, new LightsOutPuzzle(grid(), kind.ofTheQuestion(values())));
        boolean cutShort = found.result() instanceof LightsOutResult.Solved best
                && found.bound() < best.presses().count();
        return Answer.unprovenIf(cutShort, result -> {
            if (found.result() instanceof LightsOutResult.Solved solved) {
                result.number(ResultField.ANSWER, solved.presses().count());
                result.number(Presses.PART_BOUND, found.bound());
                result.number(Presses.NULLITY, solved.nullity());
                result.grid(Presses.PRESSES, solved.presses(), packed);
            } else {
                new Presses(found.result(), packed).writeTo(result);
            }
            result.json(Part.SCHEME, '"' + SCHEME + '"');
            result.json(Part.DIGEST, '"' + digest + '"');
        });
    }

    @Override
    public Picture picture() {
        return whole.picture();
    }
}

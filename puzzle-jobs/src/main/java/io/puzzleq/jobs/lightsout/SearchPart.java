package io.puzzleq.jobs.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.Answer;
import io.puzzleq.jobs.FieldValues;
import io.puzzleq.jobs.Kinds;
import io.puzzleq.jobs.Part;
import io.puzzleq.jobs.Picture;
import io.puzzleq.jobs.Puzzle;
import io.puzzleq.jobs.SolveResources;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;

/** One share of the search for a board's fewest presses. */
record SearchPart(LightsOutPuzzle whole, Part share) implements Puzzle {
    @Override
    public Cells board() {
        return whole.board();
    }

    @Override
    public Grid grid() {
        return whole.grid();
    }

    @Override
    public FieldValues values() {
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
    public Answer solve(SolveResources means) {
        LightsOutAnswer found = whole.search(share, means);

        return Answer.unprovenIf(found.isUnproven(), result -> {
            found.writeTo(result, true);
            result.json(Part.SCHEME, '"' + whole.scheme() + '"');
        });
    }

    @Override
    public Puzzle question() {
        return whole.with(requireNonNull(Kinds.find("lights-out")).withoutEffortAndForm(values()));
    }

    @Override
    public Picture picture() {
        return whole.picture();
    }
}

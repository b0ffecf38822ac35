package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.Picture;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;

/** One part of the search for a board's fewest presses. */
record SearchPart(LightsOutPuzzle whole, Part part) implements Puzzle {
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
        return whole.cost(part.n());
    }

    @Override
    public long workingBytes() {
        return whole.workingBytes();
    }

    @Override
    public Answer solve(SolveResources resources) {
        LightsOutAnswer found = whole.search(part, resources);

        return new Answer() {
            @Override
            public void writeTo(FieldWriter result) {
                found.writeTo(result, true);
                result.json(Part.SCHEME, '"' + whole.scheme() + '"');
            }

            @Override
            public boolean isUnproven() {
                return found.isUnproven();
            }

            @Override
            public Answer bestSoFar() {
                return found.bestSoFar(LightsOutAnswer.PART_BOUND);
            }
        };
    }

    @Override
    public Puzzle commonPuzzle() {
        return whole.with(requireNonNull(Kinds.find("lights-out")).withoutEffortAndForm(values()));
    }

    @Override
    public Picture picture() {
        return whole.picture();
    }
}

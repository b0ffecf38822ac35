package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;

/** A grid with every option settled. Two that are equal give the same result. */
public interface Puzzle {
    /** 1 for each cell that has a digit above 0. Of a volume, it is the first layer. */
    Grid grid();

    /** Its grid with any layers, holes and higher digits. */
    default Cells board() {
        return Cells.of(grid());
    }

    /** Of its grid, which need not be made for this. */
    default long cells() {
        return (long) grid().rows() * grid().cols();
    }

    FieldValues values();

    /** The time and heap for solving and for writing the result. The time picks a worker's lane. */
    SearchCost cost();

    /** The part of that heap that it needs from the start. A search's tables take the rest as they grow. */
    long workingBytes();

    /** May throw {@link InvalidJobException} for work that is refused, and {@code CancellationException} once it is cancelled. */
    Answer solve(SolveResources resources);

    /** Whether it has work for so many parts. */
    default boolean hasParts(int n) {
        return false;
    }

    default Puzzle part(Part part) {
        throw new InvalidJobException(ErrorCode.BAD_FIELD, "only a sample or a search has parts");
    }

    /** For a part, what all parts of its job have in common. A part's result carries a hash of this. */
    default Puzzle commonPuzzle() {
        return this;
    }

    /** Solves it, for {@code show}. */
    Picture picture();
}

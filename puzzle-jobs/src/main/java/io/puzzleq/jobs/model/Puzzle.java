package io.puzzleq.jobs.model;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.field.FieldValues;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import org.jspecify.annotations.Nullable;

/** A grid together with all its options. Equal puzzles give the same result. */
public interface Puzzle {
    /** Returns a grid with 1 for each cell whose digit is above 0. For a volume, it returns the first layer. */
    Grid grid();

    /** Returns the cells, including any layers, holes and digits above 1. */
    default Cells board() {
        return Cells.of(grid());
    }

    /** Returns the number of cells. An override can avoid building the grid. */
    default long cells() {
        return (long) grid().rows() * grid().cols();
    }

    FieldValues values();

    /**
     * Estimates the time and heap to solve the puzzle and write its result. The time picks a worker's lane, so this must be
     * quick for every puzzle.
     */
    SearchCost cost();

    /** Whether an exact estimate must wait for {@link #prepare}. Until then, {@link #cost} is a guess. */
    default boolean needsPreparing() {
        return false;
    }

    /** Does the slow work that puzzles with the same rules share. Throws {@code CancellationException} if it is cancelled. */
    default void prepare(SolveResources resources) {}

    /** Returns the part of that heap that is needed from the start. A search's tables claim the rest as they grow. */
    long workingBytes();

    /**
     * Throws {@link InvalidJobException} if the work is past a limit, and {@code CancellationException} if it is
     * cancelled.
     */
    Answer solve(SolveResources resources);

    /** Returns only the answer's {@link Answer#labels}, which may be quicker than to solve the puzzle. */
    default @Nullable CellLabels labels(SolveResources resources) {
        return solve(resources).labels();
    }

    /** Whether there is enough work for this many parts. */
    default boolean hasParts(int n) {
        return false;
    }

    default Puzzle part(Part part) {
        throw new InvalidJobException(ErrorCode.BAD_FIELD, "only a sample or a search has parts");
    }

    /** Returns what all parts of one job have in common. Each part's result carries a hash of it. */
    default Puzzle commonPuzzle() {
        return this;
    }

    /** Solves the puzzle and draws it, for {@code show}. */
    Picture picture();
}

package io.puzzleq.jobs;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** A grid with every option settled. Two that are equal give the same result. */
public interface Puzzle {
    Grid grid();

    Values values();

    /** The time and heap for solving and for writing the result. The time picks a worker's lane. */
    SearchCost cost();

    /** The part of that heap that it needs from the start. A search's tables take the rest as they grow. */
    long workingBytes();

    /** @param onGrowth hears how large the search's tables are about to be, and may wait or throw */
    Answer solve(long searchBytes, BooleanSupplier cancelled, LongConsumer onGrowth);

    /** Solves it, for {@code show}. */
    Picture picture();
}

package io.puzzleq.jobs;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.SearchCost;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** A grid with every option settled. */
public sealed interface Puzzle permits DonutPuzzle, LightsOutPuzzle {
    Grid grid();

    /** The time and heap for solving and for writing the result. */
    SearchCost cost();

    /** The part of that heap that it needs from the start. A search's tables take the rest as they grow. */
    long workingBytes();

    /** @param onGrowth hears how large the search's tables are about to be, and may wait or throw */
    Answer solve(long searchBytes, BooleanSupplier cancelled, LongConsumer onGrowth);
}

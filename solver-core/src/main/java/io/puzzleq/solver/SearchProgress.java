package io.puzzleq.solver;

import java.time.Duration;
import java.util.OptionalDouble;

/**
 * A running search at one moment.
 *
 * @param timeUsed of the time limit, in this call and in those that it goes on from
 * @param presses how many the shortest solution so far has
 * @param lowerBound no solution in the part that is searched has fewer presses
 * @param shareDone from 0 to 1, if the method can tell
 * @param advanced whether the checkpoint holds more work than the one before. It doesn't while tables are being built
 * @param checkpoint a search that goes on from here gives the same result as this one, unless a limit ends either
 */
public record SearchProgress(
        Duration timeUsed,
        int presses,
        int lowerBound,
        OptionalDouble shareDone,
        boolean advanced,
        byte[] checkpoint) {}

package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.checkpoint.StateCodec;

/** The part of an {@link InformationSetSearch} that a checkpoint holds. The reduced patterns follow from the pivots. */
final class InformationSetPosition {
    /** Each pattern's pivot cell. It is empty before the search has begun. */
    int[] pivots = {};

    /** How many random numbers went into choosing those. */
    long draws;

    /** How many disjoint sets the first, short search went through. */
    int firstSets;

    // The rest describe a pass through the disjoint sets. Its depth is 0 while there is none.
    int depth;
    int setsDone;
    int pivotsMoved;
    long[] usedCells = {};

    /** For each level of the sums on the present set, the first pattern that is not done. */
    int[] nextPattern = {};

    void beginPass(int newDepth, int words) {
        depth = newDepth;
        setsDone = 0;
        pivotsMoved = 0;
        usedCells = new long[words];
        nextPattern = new int[Math.max(1, newDepth)];
    }

    void endPass() {
        beginPass(0, 0);
    }

    void transfer(StateCodec codec) {
        pivots = codec.transfer(pivots);
        draws = codec.transfer(draws);
        firstSets = codec.transfer(firstSets);
        depth = codec.transfer(depth);
        setsDone = codec.transfer(setsDone);
        pivotsMoved = codec.transfer(pivotsMoved);
        usedCells = codec.transfer(usedCells);
        nextPattern = codec.transfer(nextPattern);
    }
}

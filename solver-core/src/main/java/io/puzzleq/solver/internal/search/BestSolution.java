package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;

/** The shortest solution found so far, and the proven lower bound for the solutions that are being searched. */
public final class BestSolution {
    private BitMatrix presses;
    private int weight;
    private int lowerBound;

    BestSolution(BitMatrix presses) {
        this.presses = presses;
        weight = presses.count();
    }

    public BitMatrix presses() {
        return presses;
    }

    public int lowerBound() {
        return Math.min(lowerBound, weight);
    }

    int weight() {
        return weight;
    }

    boolean isProven() {
        return lowerBound >= weight;
    }

    /** Keeps the matrix, without copying it, unless it has more presses than the best so far. */
    void offer(BitMatrix solution) {
        int count = solution.count();
        if (count <= weight) {
            presses = solution;
            weight = count;
        }
    }

    /** Records that every solution has at least this many presses, or no fewer than one already offered. */
    void raiseLowerBound(int bound) {
        lowerBound = Math.max(lowerBound, bound);
    }
}

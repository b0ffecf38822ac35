package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.RowPair;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Searches for short solutions at any nullity. It soon finds and proves sparse ones, such as that of a board scrambled by
 * hand.
 */
final class InformationSetSearch {
    /* An information set is one pivot cell for each direction, such that the presses on those cells fix the solution. A
     * short solution is likely to press at most one of them, and those nullity + 1 candidates are cheap to weigh. After t
     * disjoint sets, a solution that has not been seen has at least 2t presses on them. When there is no further disjoint
     * set, pivots move to random cells one at a time. That can find shorter solutions, but proves nothing.
     *
     * Weighing all candidates with up to p presses on each set raises the bound to (p + 1) t. That is the Brouwer-Zimmermann
     * bound, and p is called the depth. */

    private final BestSolution best;
    private final SearchBudget budget;
    private final List<long[]> patterns = new ArrayList<>();
    private final BitMatrix current;
    // The seed is fixed so that every worker finds the same solution.
    private final SplittableRandom random = new SplittableRandom(0);
    /** The cells that some direction flips. All other cells are the same in every solution. */
    private final long[] movable;

    private int forcedPresses;
    private int disjointSets;
    private long workLeft;

    InformationSetSearch(SolutionCoset solutions, BestSolution best, SearchBudget budget) {
        this.best = best;
        this.budget = budget;
        budget.requireMemory(memoryBytes(solutions.algebra()));
        current = solutions.base().copy();
        movable = new long[current.words().length];
        for (RowPair direction : solutions.directions()) {
            long[] pattern = solutions.algebra().quietPattern(direction).words();
            patterns.add(pattern);
            for (int i = 0; i < movable.length; i++) {
                movable[i] |= pattern[i];
            }
            budget.spend(8L * movable.length);
        }
        for (int i = 0; i < movable.length; i++) {
            forcedPresses += Long.bitCount(current.words()[i] & ~movable[i]);
        }
        best.raiseLowerBound(forcedPresses);
    }

    static long memoryBytes(BoardAlgebra algebra) {
        return 8L * algebra.nullity() * words(algebra);
    }

    /** The word operations that it takes to build the first information set. */
    static long setUpWork(BoardAlgebra algebra) {
        return (long) algebra.nullity() * algebra.nullity() * words(algebra);
    }

    private static int words(BoardAlgebra algebra) {
        return algebra.height() * BitMatrix.wordsFor(algebra.width());
    }

    /** Stops after about this many word operations, or with a proof. */
    void search(long work) {
        workLeft = work;
        disjointSets = proveOnDisjointSets(1);
        while (shouldContinue()) {
            pivot(random.nextInt(patterns.size()), movable);
            weighCandidates(1);
        }
    }

    /**
     * After {@link #search}, goes through the sets again at the greatest depth that this much work allows, if that raises
     * the bound.
     */
    void deepen(double work) {
        int depth = 1;
        double candidates = patterns.size();
        while (depth < patterns.size() / 3) {
            candidates = candidates * (patterns.size() - depth) / (depth + 1);
            if (candidates * Math.max(1, disjointSets) * (movable.length + 8) > work) {
                break;
            }
            depth++;
        }
        if (depth > 1 && forcedPresses + (depth + 1L) * disjointSets > best.lowerBound()) {
            workLeft = Long.MAX_VALUE;
            proveOnDisjointSets(depth);
        }
    }

    /** Returns how many disjoint sets it searched. */
    private int proveOnDisjointSets(int depth) {
        long[] unused = movable.clone();
        int sets = 0;
        while (shouldContinue() && pivotAllOn(unused)) {
            weighCandidates(depth);
            best.raiseLowerBound(forcedPresses + (depth + 1) * ++sets);
        }
        return sets;
    }

    private boolean shouldContinue() {
        return workLeft > 0 && !best.isProven();
    }

    /** Moves every pivot to an unused cell, and marks those used. Returns false if the unused cells are too few. */
    private boolean pivotAllOn(long[] unused) {
        for (int index = 0; index < patterns.size(); index++) {
            int cell = pivot(index, unused);
            if (cell < 0) {
                return false;
            }
            unused[cell >>> 6] &= ~(1L << cell);
        }
        return true;
    }

    /** Makes one of the allowed cells belong to this pattern alone, and unpressed. Returns the cell, or -1. */
    private int pivot(int index, long[] allowed) {
        long[] pattern = patterns.get(index);
        int cell = randomCell(pattern, allowed);
        if (cell >= 0) {
            for (long[] other : patterns) {
                if (other != pattern) {
                    clear(other, cell, pattern);
                }
            }
            clear(current.words(), cell, pattern);
        }
        return cell;
    }

    private void clear(long[] vector, int cell, long[] pattern) {
        if ((vector[cell >>> 6] >>> cell & 1) != 0) {
            BitMatrix.xor(vector, pattern);
        }
        spend(pattern.length / 4 + 4);
    }

    private int randomCell(long[] pattern, long[] allowed) {
        int start = random.nextInt(pattern.length);
        for (int step = 0; step < pattern.length; step++) {
            int word = (start + step) % pattern.length;
            long cells = pattern[word] & allowed[word];
            if (cells != 0) {
                for (int skip = random.nextInt(Long.bitCount(cells)); skip > 0; skip--) {
                    cells &= cells - 1;
                }
                return word * 64 + Long.numberOfTrailingZeros(cells);
            }
        }
        return -1;
    }

    /** Weighs each solution that presses up to {@code depth} pivots. */
    private void weighCandidates(int depth) {
        if (current.count() < best.weight()) {
            best.offer(current.copy());
        }
        weighSums(0, depth);
    }

    private void weighSums(int firstPattern, int depth) {
        long[] presses = current.words();
        for (int index = firstPattern; index < patterns.size(); index++) {
            long[] pattern = patterns.get(index);
            int weight = 0;
            for (int i = 0; i < presses.length; i++) {
                weight += Long.bitCount(presses[i] ^ pattern[i]);
            }
            if (weight < best.weight() || depth > 1) {
                BitMatrix.xor(presses, pattern);
                if (weight < best.weight()) {
                    best.offer(current.copy());
                }
                if (depth > 1) {
                    weighSums(index + 1, depth - 1);
                }
                BitMatrix.xor(presses, pattern);
            }
            spend(presses.length);
        }
    }

    private void spend(long work) {
        workLeft -= work;
        budget.spend(work);
    }
}

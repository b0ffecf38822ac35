package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.RowPair;
import io.puzzleq.solver.internal.checkpoint.SeededRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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
    private final InformationSetPosition position;
    private final SeededRandom random;

    /** The cells that some direction flips. All other cells are the same in every solution. */
    private final long[] movable;

    private int forcedPresses;
    private long workLeft;

    /** @param position a new one, or one that was saved after {@link #search} had ended without a proof */
    InformationSetSearch(
            SolutionCoset solutions, BestSolution best, InformationSetPosition position, SearchBudget budget) {
        this.position = position;
        random = new SeededRandom(position.draws);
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
        if (position.pivots.length == 0) {
            position.pivots = new int[patterns.size()];
        } else {
            restorePivots();
        }
    }

    private void restorePivots() {
        for (int index = 0; index < patterns.size(); index++) {
            int cell = position.pivots[index];
            int holder = index;
            while ((patterns.get(holder)[cell >>> 6] >>> cell & 1) == 0) {
                holder++;
            }
            Collections.swap(patterns, index, holder);
            pivot(index, cell);
        }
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

    /** The first search. It stops after about this many word operations, or with a proof. */
    void search(long work) {
        workLeft = work;
        position.beginPass(1, movable.length);
        position.firstSets = finishPass();
        walkWhileWorkIsLeft();
    }

    /** Goes through the sets again at the greatest depth that this much work allows, if that raises the bound. */
    void deepen(double work) {
        int depth = 1;
        double candidates = patterns.size();
        while (depth < patterns.size() / 3) {
            candidates = candidates * (patterns.size() - depth) / (depth + 1);
            if (candidates * Math.max(1, position.firstSets) * (movable.length + 8) > work) {
                break;
            }
            depth++;
        }
        if (position.depth > 0 || depth > 1 && forcedPresses + (depth + 1L) * position.firstSets > best.lowerBound()) {
            searchAllSets(depth);
        }
    }

    /** Goes through all disjoint sets. A pass that was saved half done keeps its own depth. */
    void searchAllSets(int depth) {
        workLeft = Long.MAX_VALUE;
        if (position.depth == 0) {
            position.beginPass(depth, movable.length);
        }
        finishPass();
    }

    /** Moves pivots at random until there is a proof, or the budget ends the search. */
    void walk() {
        workLeft = Long.MAX_VALUE;
        walkWhileWorkIsLeft();
    }

    private void walkWhileWorkIsLeft() {
        while (shouldContinue()) {
            int index = random.nextInt(patterns.size());
            int cell = randomCell(patterns.get(index), movable);
            pivot(index, cell);
            weighCandidates(1, new int[1]);
            keepPivot(index, cell);
        }
    }

    /** Returns how many disjoint sets the pass searched. */
    private int finishPass() {
        long[] unused = movable.clone();
        BitMatrix.xor(unused, position.usedCells);
        while (shouldContinue() && pivotAllOn(unused)) {
            weighCandidates(position.depth, position.nextPattern);
            position.pivotsMoved = 0;
            best.raiseLowerBound(forcedPresses + (position.depth + 1) * ++position.setsDone);
        }
        int sets = position.setsDone;
        position.draws = random.draws();
        position.endPass();
        return sets;
    }

    private boolean shouldContinue() {
        return workLeft > 0 && !best.isProven();
    }

    /** Moves every pivot to an unused cell, and marks those used. Returns false if the unused cells are too few. */
    private boolean pivotAllOn(long[] unused) {
        for (; position.pivotsMoved < patterns.size(); position.pivotsMoved++) {
            int cell = randomCell(patterns.get(position.pivotsMoved), unused);
            if (cell < 0) {
                return false;
            }
            pivot(position.pivotsMoved, cell);
            keepPivot(position.pivotsMoved, cell);
            unused[cell >>> 6] &= ~(1L << cell);
            position.usedCells[cell >>> 6] |= 1L << cell;
        }
        return true;
    }

    private void keepPivot(int index, int cell) {
        position.pivots[index] = cell;
        position.draws = random.draws();
    }

    /** Makes one of a pattern's cells belong to that pattern alone, and unpressed. */
    private void pivot(int index, int cell) {
        long[] pattern = patterns.get(index);
        for (long[] other : patterns) {
            if (other != pattern) {
                clear(other, cell, pattern);
            }
        }
        clear(current.words(), cell, pattern);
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
    private void weighCandidates(int depth, int[] nextPattern) {
        if (current.count() < best.weight()) {
            best.offer(current.copy());
        }
        weighSums(0, depth, nextPattern);
    }

    private void weighSums(int firstPattern, int depth, int[] nextPattern) {
        long[] presses = current.words();
        for (int index = Math.max(firstPattern, nextPattern[depth - 1]); index < patterns.size(); index++) {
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
                    weighSums(index + 1, depth - 1, nextPattern);
                }
                BitMatrix.xor(presses, pattern);
            }
            nextPattern[depth - 1] = index + 1;
            spend(presses.length);
        }
        nextPattern[depth - 1] = 0;
    }

    private void spend(long work) {
        workLeft -= work;
        budget.spend(work);
    }
}

package io.puzzleq.solver.internal.search;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.RowPair;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The state of an exact search of a coset with up to 64 directions: its cells grouped by signature, the shortest choice so
 * far, and the lower bound.
 *
 * <p>Signatures obey the same rule as presses in a chase. So they are computed row by row, and no quiet pattern is stored
 * whole.
 */
final class ExactSearchState {
    private final SolutionCoset solutions;
    private final BoardAlgebra algebra;
    private final BitMatrix base;
    private final List<RowPair> directions;
    private final CellGroups[] classes;

    /** The signatures of the board's first two rows, which fix a solution, in the user's orientation and in reading order. */
    private final long[] leadingSignatures;

    private int @Nullable [] pivots;
    final ExactSearchPosition position;

    /**
     * Groups the coset's cells.
     *
     * @param ceiling solutions that weigh more are ignored
     * @param byParity whether cells are kept in four classes, numbered 2 * (row % 2) + col % 2
     * @param position a new one, or one that a search of the same coset has saved. That one keeps its own ceiling
     */
    ExactSearchState(
            SolutionCoset solutions, int ceiling, boolean byParity, ExactSearchPosition position, SearchBudget budget) {
        this.position = position;
        this.solutions = solutions;
        algebra = solutions.algebra();
        base = solutions.base();
        directions = solutions.directions();
        classes = new CellGroups[byParity ? 4 : 1];
        Arrays.setAll(classes, i -> new CellGroups());
        leadingSignatures = new long[2 * leadingRowWidth()];
        if (!position.started) {
            int baseWeight = base.count();
            position.started = true;
            position.found = baseWeight <= ceiling;
            position.shortestWeight = Math.min(baseWeight, ceiling);
        }
        chaseSignatures(budget);
    }

    private int leadingRowWidth() {
        return algebra.isTransposed() ? algebra.height() : algebra.width();
    }

    private void chaseSignatures(SearchBudget budget) {
        int width = algebra.width();
        long[] above = signatures(RowPair::above);
        long[] current = signatures(RowPair::first);
        for (int row = 0; row < algebra.height(); row++) {
            group(row, current);
            if (algebra.isTransposed()) {
                leadingSignatures[row] = current[1];
                leadingSignatures[leadingRowWidth() + row] = current[2];
            } else if (row < 2) {
                System.arraycopy(current, 1, leadingSignatures, row * width, width);
            }
            if (algebra.wrapsHorizontally()) {
                current[0] = current[width];
                current[width + 1] = current[1];
            }
            long[] next = above;
            for (int col = 1; col <= width; col++) {
                next[col] ^= current[col - 1] ^ current[col] ^ current[col + 1];
            }
            above = current;
            current = next;
            budget.spend(4L * width);
            budget.requireMemory((long) classes[0].size() * classes.length * CellGroups.BYTES_PER_GROUP);
        }
    }

    /** One row's signatures, with a spare cell at each end. */
    private long[] signatures(Function<RowPair, long[]> row) {
        long[] signatures = new long[algebra.width() + 2];
        for (int pattern = 0; pattern < directions.size(); pattern++) {
            long[] cells = row.apply(directions.get(pattern));
            for (int col = 0; col < algebra.width(); col++) {
                signatures[col + 1] |= (cells[col >>> 6] >>> col & 1) << pattern;
            }
        }
        return signatures;
    }

    private void group(int row, long[] signatures) {
        for (int col = 0; col < algebra.width(); col++) {
            CellGroups groups = classes[(2 * row + (col & 1)) & (classes.length - 1)];
            int pressed = (int) (base.words()[row * base.stride() + (col >>> 6)] >>> col & 1);
            groups.baseWeight += pressed;
            groups.add(signatures[col + 1], 1 - 2 * pressed);
        }
    }

    int dimension() {
        return directions.size();
    }

    List<CellGroups> classes() {
        return List.of(classes);
    }

    CellGroups allCells() {
        if (classes.length == 1) {
            return classes[0];
        }
        CellGroups all = new CellGroups();
        for (CellGroups groups : classes) {
            all.baseWeight += groups.baseWeight;
            groups.forEach(all::add);
        }
        return all;
    }

    void offer(long choice, int weight) {
        if (weight < position.shortestWeight
                || weight == position.shortestWeight
                        && (!position.found || isLexicographicallyLess(choice, position.shortestChoice))) {
            position.found = true;
            position.shortestChoice = choice;
            position.shortestWeight = weight;
        }
    }

    private boolean isLexicographicallyLess(long choice, long other) {
        if (choice == other) {
            return false;
        }
        for (int cell : pivots()) {
            if (Long.bitCount(leadingSignatures[cell] & (choice ^ other)) % 2 == 1) {
                int row = cell / leadingRowWidth();
                int col = cell % leadingRowWidth();
                boolean inBase = algebra.isTransposed() ? base.get(col, row) : base.get(row, col);
                return inBase == (Long.bitCount(leadingSignatures[cell] & choice) % 2 == 1);
            }
        }
        throw new AssertionError("two rows fix a solution");
    }

    /** The only cells at which two solutions can first differ: those not implied by the cells before them. */
    private int[] pivots() {
        if (pivots == null) {
            WordBasis basis = new WordBasis();
            pivots = IntStream.range(0, leadingSignatures.length)
                    .filter(cell -> basis.add(leadingSignatures[cell]))
                    .toArray();
        }
        return pivots;
    }

    BoardAlgebra algebra() {
        return algebra;
    }

    /** The weight of the shortest solution so far, or the ceiling until one is found. Any thread may call it. */
    int shortestWeight() {
        return position.shortestWeight;
    }

    void raiseLowerBound(int bound) {
        position.lowerBound = Math.max(position.lowerBound, bound);
    }

    int lowerBound() {
        return Math.min(position.lowerBound, position.shortestWeight);
    }

    @Nullable
    BitMatrix shortest() {
        return position.found ? solutions.get(shortestChoice()) : null;
    }

    /** The start rows of {@link #shortest}, which cost no chase. */
    @Nullable
    RowPair shortestStartRows() {
        return position.found ? solutions.startRows(shortestChoice()) : null;
    }

    private BitSet shortestChoice() {
        return BitSet.valueOf(new long[] {position.shortestChoice});
    }

    void offerShortestTo(BestSolution best) {
        BitMatrix shortest = shortest();
        if (shortest != null) {
            best.offer(shortest);
        }
    }
}

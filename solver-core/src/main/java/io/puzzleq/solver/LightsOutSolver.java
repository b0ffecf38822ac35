package io.puzzleq.solver;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.chase.BoardAlgebra;
import io.puzzleq.solver.internal.chase.LightChaser;
import io.puzzleq.solver.internal.search.BestSolution;
import io.puzzleq.solver.internal.search.FewestPressesSearch;
import io.puzzleq.solver.internal.search.SearchBudget;
import io.puzzleq.solver.internal.search.SearchEstimate;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Solves Lights Out on any rectangle, in the fewest presses. A press toggles its cell and each distinct side neighbour
 * once. To reach a goal other than all off, solve {@code board.xor(goal)}.
 *
 * <p>A solver remembers the algebra of up to 256 shapes, in at most 13 MB, so share one.
 */
public final class LightsOutSolver {
    private static final int CACHE_BITS = 8;

    // The cache needs no lock, because entries are immutable and a lost write only means that one is built again.
    private final @Nullable Shape[] shapeCache = new Shape[1 << CACHE_BITS];

    private record Shape(BoardAlgebra algebra, SearchCost cost) {}

    /** A solver with an empty cache. */
    public LightsOutSolver() {}

    /** Solves a board within {@link SearchLimits#DEFAULT}. */
    public LightsOutResult solve(Grid board, Wrap wrap) {
        return solve(board, wrap, SearchLimits.DEFAULT);
    }

    /**
     * Solves a board. The limits apply only to the search for the fewest presses, so a solvable board always gets a
     * solution. Up to nullity 20, a tie goes to the solution that is first in lexicographic order.
     */
    public LightsOutResult solve(Grid board, Wrap wrap, SearchLimits limits) {
        return solve(board, wrap, limits, bytes -> {});
    }

    /**
     * Solves a board, for callers whose searches share a heap.
     *
     * @param onGrowth is told, on the solving thread, how many bytes the search's tables are about to hold, each time
     *     they have grown by a megabyte. It may wait, which doesn't count against the time limit, or throw, which ends
     *     the call.
     */
    public LightsOutResult solve(Grid board, Wrap wrap, SearchLimits limits, LongConsumer onGrowth) {
        BoardAlgebra algebra = algebra(board.rows(), board.cols(), wrap);
        BitMatrix lights = algebra.orient(board.bits);
        if (!algebra.hasSingleWordSolver()) {
            return search(algebra, lights, 0, 1, limits, onGrowth);
        }
        BitMatrix presses = new BitMatrix(lights.rows(), lights.cols(), 1, new long[lights.words().length]);
        int count = algebra.solveSingleWord(lights, presses);
        return new LightsOutResult.Solved(new Grid(algebra.orient(presses)), 0, count);
    }

    /**
     * Searches one of several parts of a board's solutions, so that many machines can work on one proof. The solutions in a
     * part depend only on the board, the wrap, {@code part} and {@code parts}.
     *
     * @param part counts from 0
     * @throws IllegalArgumentException unless {@code part} is one of {@code parts}
     */
    public LightsOutPart solvePart(
            Grid board, Wrap wrap, int part, int parts, SearchLimits limits, LongConsumer onGrowth) {
        if (part < 0 || part >= parts) {
            throw new IllegalArgumentException("there is no part " + part + " of " + parts);
        }
        BoardAlgebra algebra = algebra(board.rows(), board.cols(), wrap);
        LightsOutResult result = search(algebra, algebra.orient(board.bits), part, parts, limits, onGrowth);
        return result instanceof LightsOutResult.Solved solved
                ? new LightsOutPart(
                        new LightsOutResult.Solved(solved.presses(), solved.nullity(), 0), solved.lowerBound())
                : new LightsOutPart(result, 0);
    }

    private static LightsOutResult search(
            BoardAlgebra algebra, BitMatrix lights, int part, int parts, SearchLimits limits, LongConsumer onGrowth) {
        SearchBudget budget = limits.newBudget(onGrowth, System::nanoTime);
        BitMatrix solution = algebra.anySolution(lights);
        if (solution == null) {
            return new LightsOutResult.Unsolvable(new Grid(algebra.orient(algebra.witness(lights))), algebra.nullity());
        }
        BestSolution best = FewestPressesSearch.search(algebra, lights, solution, part, parts, budget);
        return new LightsOutResult.Solved(
                new Grid(algebra.orient(best.presses())), algebra.nullity(), best.lowerBound());
    }

    /** The board that is left after the presses. Use it to check a solution, or to make a solvable board. */
    public static Grid press(Grid board, Grid presses, Wrap wrap) {
        return board.xor(
                new Grid(LightChaser.of(presses.rows(), presses.cols(), wrap).toggledBy(presses.bits)));
    }

    /** The number {@code n} for which a solvable board of this shape has 2<sup>n</sup> solutions. */
    public int nullity(int rows, int cols, Wrap wrap) {
        Grid.checkShape(rows, cols);
        return algebra(rows, cols, wrap).nullity();
    }

    /** Estimates the cost of solving a hard board of this shape and proving the solution shortest. */
    public SearchCost estimate(int rows, int cols, Wrap wrap) {
        Grid.checkShape(rows, cols);
        return shape(rows, cols, wrap).cost;
    }

    private BoardAlgebra algebra(int rows, int cols, Wrap wrap) {
        return shape(rows, cols, wrap).algebra;
    }

    private Shape shape(int rows, int cols, Wrap wrap) {
        long key = (long) rows << 32 | (long) cols << 2 | wrap.ordinal();
        int slot = (int) (key * 0x9E37_79B9_7F4A_7C15L >>> -CACHE_BITS);
        Shape shape = shapeCache[slot];
        if (shape == null || !shape.algebra.isFor(rows, cols, wrap)) {
            BoardAlgebra algebra = new BoardAlgebra(rows, cols, wrap);
            shape = new Shape(algebra, SearchEstimate.of(algebra));
            shapeCache[slot] = shape;
        }
        return shape;
    }
}

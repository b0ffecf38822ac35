package io.puzzleq.solver;

import io.puzzleq.solver.internal.BitMatrix;
import io.puzzleq.solver.internal.game.GameAlgebra;
import io.puzzleq.solver.internal.game.GameSolver;
import io.puzzleq.solver.internal.game.Lazy;
import io.puzzleq.solver.internal.game.PackedDigits;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Solves Lights Out under any rules: with holes, any set of cells for each press, and up to nine states. A press adds 1,
 * modulo the number of states, to each cell that it reaches. Boards and presses are arrays with a digit for each cell in
 * reading order, holes included.
 *
 * <p>A game does its linear algebra once, on first use, so keep it for all boards with its rules. It is thread-safe.
 */
public final class LightsOutGame {
    /** The most cells that a game can have, holes included. */
    public static final int MAX_CELLS = 4096;

    private final int states;
    private final BitMatrix toggles;
    private final BitSet holes = new BitSet();
    private final Lazy<GameAlgebra> algebra;

    /**
     * A solution, or a proof that there is none.
     *
     * @param presses the total number of presses, or -1 if the board has no solution
     * @param cells how often to press each cell. If the board has no solution, this is the proof instead: a weight for each
     *     cell, such that no press changes the weighted sum modulo the number of states, and the board's sum is not 0
     * @param lowerBound no solution has fewer presses than this. From {@link #solvePart}, it holds for that part only
     */
    public record Outcome(int presses, byte[] cells, int lowerBound) {}

    /**
     * A game in which each press has its own set of cells.
     *
     * @param mask 0 for a hole, which has no light and can't be pressed
     * @param toggles row i has the cells that pressing cell i reaches
     * @throws IllegalArgumentException unless there are 2 to 9 states, and a row and a column for each of up to 4,096 cells
     */
    public LightsOutGame(Grid mask, int states, Grid toggles) {
        this(mask, states, toggles.bits.copy());
    }

    /**
     * A game whose presses all have one pattern. If wrapping makes a press reach a cell twice, that cell still changes once.
     *
     * @param mask 0 for a hole
     * @param pattern the cells that a press reaches, with the pressed cell at its centre
     * @throws IllegalArgumentException unless there are 2 to 9 states and up to 4,096 cells, and the pattern's sides are odd
     */
    public LightsOutGame(Grid mask, int states, Grid pattern, Wrap wrap) {
        this(mask, states, toggleMatrix(mask.rows(), mask.cols(), pattern, wrap));
    }

    private LightsOutGame(Grid mask, int states, BitMatrix toggles) {
        int cells = checkedCells(mask.rows(), mask.cols());
        if (states < 2 || states > 9 || toggles.rows() != cells || toggles.cols() != cells) {
            throw new IllegalArgumentException(
                    "a game has 2 to 9 states, and toggles has a row and a column for each cell");
        }
        this.states = states;
        this.toggles = toggles;
        IntStream.range(0, cells)
                .filter(cell -> !mask.get(cell / mask.cols(), cell % mask.cols()))
                .forEach(holes::set);
        long[] holeWords = Arrays.copyOf(holes.toLongArray(), toggles.stride());
        for (int i = 0; i < toggles.words().length; i++) {
            toggles.words()[i] &= holes.get(i / toggles.stride()) ? 0 : ~holeWords[i % toggles.stride()];
        }
        algebra = new Lazy<>(spend -> new GameAlgebra(states, toggles, holes, spend));
    }

    private static int checkedCells(int rows, int cols) {
        if (rows * cols > MAX_CELLS) {
            throw new IllegalArgumentException("a game has at most " + MAX_CELLS + " cells, not " + rows + "x" + cols);
        }
        return rows * cols;
    }

    private static BitMatrix toggleMatrix(int rows, int cols, Grid pattern, Wrap wrap) {
        if (pattern.rows() % 2 == 0 || pattern.cols() % 2 == 0) {
            throw new IllegalArgumentException(
                    "a pattern's sides are odd, not " + pattern.rows() + "x" + pattern.cols());
        }
        BitMatrix toggles = BitMatrix.blank(checkedCells(rows, cols), rows * cols);
        Set<List<Integer>> steps = new HashSet<>();
        for (int row = 0; row < pattern.rows(); row++) {
            for (int col = 0; col < pattern.cols(); col++) {
                int down = wrap.vertical() ? Math.floorMod(row - pattern.rows() / 2, rows) : row - pattern.rows() / 2;
                int right =
                        wrap.horizontal() ? Math.floorMod(col - pattern.cols() / 2, cols) : col - pattern.cols() / 2;
                if (pattern.get(row, col)
                        && Math.abs(down) < rows
                        && Math.abs(right) < cols
                        && steps.add(List.of(down, right))) {
                    for (int press = 0; press < rows * cols; press++) {
                        int r = wrap.vertical() ? (press / cols + down) % rows : press / cols + down;
                        int c = wrap.horizontal() ? (press % cols + right) % cols : press % cols + right;
                        if (r >= 0 && r < rows && c >= 0 && c < cols) {
                            toggles.flip(press, r * cols + c);
                        }
                    }
                }
            }
        }
        return toggles;
    }

    private GameAlgebra algebra() {
        return algebra.get(() -> {});
    }

    /**
     * Does the linear algebra now, unless it is done. That can take seconds for a large game.
     *
     * @param duringAlgebra is called every few milliseconds. It may throw, which ends the call
     */
    public void prepare(Runnable duringAlgebra) {
        algebra.get(duringAlgebra);
    }

    /** Whether the linear algebra is done, so that {@link #estimate} returns at once. */
    public boolean isPrepared() {
        return algebra.isReady();
    }

    /**
     * Brings every cell to 0 in the fewest presses. For another goal, subtract the goal from the board first. The limits
     * apply only to the search for the fewest presses. If the board has at most 2<sup>20</sup> solutions, a tie goes to the
     * one that is first in lexicographic order.
     *
     * @throws IllegalArgumentException unless the board has a digit below the number of states for each cell
     */
    public Outcome solve(byte[] board, SearchLimits limits) {
        return solvePart(board, 0, 1, limits);
    }

    /**
     * Searches one of several parts of a board's solutions. The solution that is returned may belong to another part.
     *
     * @param part counts from 0
     * @throws IllegalArgumentException as {@link #solve} does, and unless {@code part} is one of {@code parts}
     */
    public Outcome solvePart(byte[] board, int part, int parts, SearchLimits limits) {
        return solvePart(board, part, parts, limits, () -> {});
    }

    /**
     * Searches a part, for callers that may have to give up during the linear algebra, which no limit cuts short.
     *
     * @param duringAlgebra as for {@link #prepare}. The first unsolvable board needs algebra of its own
     */
    public Outcome solvePart(byte[] board, int part, int parts, SearchLimits limits, Runnable duringAlgebra) {
        checkLength(board);
        if (part < 0 || part >= parts) {
            throw new IllegalArgumentException("there is no part " + part + " of " + parts);
        }
        return GameSolver.solve(
                algebra.get(duringAlgebra),
                board,
                part,
                parts,
                () -> limits.newBudget(bytes -> {}, System::nanoTime),
                duringAlgebra);
    }

    /** The board that is left after the presses. Pressing a hole does nothing, and a hole is left as 0. */
    public byte[] press(byte[] board, byte[] presses) {
        checkLength(board);
        checkLength(presses);
        int[] sums = new int[board.length];
        for (int press = 0; press < presses.length; press++) {
            for (int word = 0; presses[press] != 0 && word < toggles.stride(); word++) {
                for (long reached = toggles.words()[press * toggles.stride() + word];
                        reached != 0;
                        reached &= reached - 1) {
                    sums[64 * word + Long.numberOfTrailingZeros(reached)] += presses[press];
                }
            }
        }
        byte[] after = new byte[board.length];
        for (int cell = holes.nextClearBit(0); cell < after.length; cell = holes.nextClearBit(cell + 1)) {
            after[cell] = (byte) Math.floorMod(board[cell] + sums[cell], states);
        }
        return after;
    }

    private void checkLength(byte[] cells) {
        if (cells.length != toggles.rows()) {
            throw new IllegalArgumentException("the game has " + toggles.rows() + " cells, not " + cells.length);
        }
    }

    /** How many solutions a solvable board has. It is infinite past the range of a double. */
    public double solutions() {
        return algebra().solutions();
    }

    /** Where the number of states is prime, a solvable board has states<sup>nullity</sup> solutions. */
    public OptionalInt nullity() {
        return new PackedDigits(states).isPrime() ? OptionalInt.of(algebra().nullity()) : OptionalInt.empty();
    }

    /** Estimates the cost of solving a hard board and proving the solution shortest, once the linear algebra is done. */
    public SearchCost estimate() {
        double year = Duration.ofDays(365).toNanos();
        return new SearchCost(
                Duration.ofNanos((long) Math.min(year, algebra().searchNanos())), 3L * toggles.rows() * toggles.rows());
    }
}

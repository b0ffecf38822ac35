package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.LevelGenerator;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.SearchLimits;
import io.puzzleq.solver.Wrap;
import java.io.IOException;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Generates boards whose proven shortest solution has a given number of presses. */
final class LightsOutLevelGenerator implements LevelGenerator {
    /*
     * A board made by n random presses needs at most n. If it needs fewer, random presses are added to its shortest
     * solution, which reaches levels that chance alone would seldom find. When that stops finding levels, all
     * combinations of n presses are tried, if they are few enough. This settles whether any level is left. Only the
     * decision to give up depends on the clock.
     */

    private static final int MAX_TOP_UPS = 8;
    private static final int MAX_MISSES = 20_000;
    private static final long TIMEOUT_NANOS = 5_000_000_000L;
    private static final double MAX_COMBINATIONS = 6e6;

    private final LightsOutPuzzle game;
    private final LongSupplier nanoClock;
    private final SolveResources resources = SolveResources.singleThreaded(SearchLimits.DEFAULT.memoryBytes());
    private final int[] pressableCells;
    private final int maxPressesPerCell;

    /** The algorithm of java.util.Random is specified, so a seed gives the same levels on every Java. */
    private final Random random;

    private @Nullable BoardSymmetries symmetries;
    private boolean sawLevel;

    LightsOutLevelGenerator(LightsOutPuzzle game, long seed, LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.game = game;
        byte[] digits = game.board().digits();
        pressableCells = IntStream.range(0, digits.length)
                .filter(cell -> digits[cell] != Cells.HOLE)
                .toArray();
        maxPressesPerCell = game.values().get(LightsOutKind.STATES) - 1;
        random = new Random(seed);
    }

    @Override
    public boolean exclude(Cells board) {
        Size size = game.board().size();
        if (board.size().equals(size)) {
            // A file may leave the holes to a flag.
            symmetries()
                    .add(
                            game instanceof ClassicPuzzle
                                    ? board
                                    : game.with(board).board());
            return true;
        }
        // A quarter turn of an oblong board gives the same puzzle unless the rules tell rows from columns.
        Wrap wrap = game.values().get(LightsOutKind.WRAP);
        Grid bits = board.bits();
        return bits != null
                && board.size().equals(new Size(size.cols(), size.rows()))
                && game instanceof ClassicPuzzle
                && wrap.horizontal() == wrap.vertical()
                && exclude(Cells.of(Grid.from(size.rows(), size.cols(), (row, col) -> bits.get(col, row))));
    }

    @Override
    public boolean admits(Puzzle level, boolean distinct) {
        return distinct ? symmetries().add(level.board()) : symmetries == null || !symmetries.contains(level.board());
    }

    private BoardSymmetries symmetries() {
        if (symmetries == null) {
            symmetries = new BoardSymmetries(game);
        }
        return symmetries;
    }

    private boolean offer(LightsOutPuzzle level, boolean distinct) {
        sawLevel = true;
        return admits(level, distinct);
    }

    @Override
    public @Nullable Shortfall make(int presses, long count, boolean distinct, LevelSink sink) throws IOException {
        if (presses > (long) pressableCells.length * maxPressesPerCell) {
            return count == 0 ? null : new Shortfall(0, true, false);
        }
        sawLevel = false;
        long made = 0;
        long lastFoundNanos = nanoClock.getAsLong();
        for (int misses = 0;
                made < count && misses < MAX_MISSES && nanoClock.getAsLong() - lastFoundNanos < TIMEOUT_NANOS;
                misses++) {
            LightsOutPuzzle level = randomLevel(presses);
            if (level != null && offer(level, distinct)) {
                sink.accept(level);
                made++;
                misses = 0;
                lastFoundNanos = nanoClock.getAsLong();
            }
        }
        if (made == count || countCombinations(presses) > MAX_COMBINATIONS) {
            return made == count ? null : new Shortfall(made, false, sawLevel);
        }
        return new ExhaustiveSearch(presses, made, count, distinct, sink).run();
    }

    private @Nullable LightsOutPuzzle randomLevel(int presses) {
        byte[] digits = new byte[(int) game.cells()];
        int total = 0;
        for (int randomLevel = 0; randomLevel < MAX_TOP_UPS; randomLevel++) {
            while (total < presses) {
                int cell = pressableCells[random.nextInt(pressableCells.length)];
                if (digits[cell] < maxPressesPerCell) {
                    digits[cell]++;
                    total++;
                }
            }
            LightsOutPuzzle level = levelOf(digits);
            LightsOutAnswer fewest = level.solve(resources);
            if (fewest.count() >= presses || fewest.isUnproven()) {
                return fewest.isUnproven() ? null : level;
            }
            digits = fewest.cells().digits();
            total = fewest.count();
        }
        return null;
    }

    private LightsOutPuzzle levelOf(byte[] presses) {
        return game.with(game.solvedBy(Cells.of(game.board().cols(), presses.clone())));
    }

    /** Counts the ways to make this many presses. Returns infinity if even counting them would take long. */
    private double countCombinations(int presses) {
        if (pressableCells.length > LightsOutGame.MAX_CELLS) {
            return Double.POSITIVE_INFINITY;
        }
        double[] byTotal = new double[presses + 1];
        byTotal[0] = 1;
        for (int button = 0; button < pressableCells.length; button++) {
            for (int total = presses; total > 0; total--) {
                for (int times = 1; times <= Math.min(maxPressesPerCell, total); times++) {
                    byTotal[total] += byTotal[total - times];
                }
            }
        }
        return byTotal[presses];
    }

    /** Tries every combination of presses. */
    private final class ExhaustiveSearch {
        private final int presses;
        private final long count;
        private final boolean distinct;
        private final LevelSink sink;
        private final byte[] digits = new byte[(int) game.cells()];
        private long made;
        private long lastFoundNanos = nanoClock.getAsLong();
        private boolean certain = true;

        ExhaustiveSearch(int presses, long made, long count, boolean distinct, LevelSink sink) {
            this.presses = presses;
            this.made = made;
            this.count = count;
            this.distinct = distinct;
            this.sink = sink;
        }

        /** If repeats are allowed, the search runs again until the count is reached, so one level is enough. */
        @Nullable
        Shortfall run() throws IOException {
            long before;
            do {
                before = made;
            } while (enumerate(0, presses) && !distinct && made > before);
            return made == count ? null : new Shortfall(made, certain, sawLevel);
        }

        private boolean enumerate(int fromButton, int left) throws IOException {
            if (left == 0) {
                return tryCombination();
            }
            for (int button = fromButton;
                    (long) (pressableCells.length - button) * maxPressesPerCell >= left;
                    button++) {
                for (int times = 1; times <= Math.min(maxPressesPerCell, left); times++) {
                    digits[pressableCells[button]] = (byte) times;
                    if (!enumerate(button + 1, left - times)) {
                        return false;
                    }
                }
                digits[pressableCells[button]] = 0;
            }
            return true;
        }

        private boolean tryCombination() throws IOException {
            LightsOutPuzzle level = levelOf(digits);
            LightsOutAnswer fewest = level.solve(resources);
            certain &= !fewest.isUnproven() || fewest.count() < presses;
            if (fewest.count() == presses && !fewest.isUnproven() && offer(level, distinct)) {
                sink.accept(level);
                made++;
                lastFoundNanos = nanoClock.getAsLong();
            }
            boolean inTime = nanoClock.getAsLong() - lastFoundNanos < 3 * TIMEOUT_NANOS;
            certain &= inTime;
            return made < count && inTime;
        }
    }
}

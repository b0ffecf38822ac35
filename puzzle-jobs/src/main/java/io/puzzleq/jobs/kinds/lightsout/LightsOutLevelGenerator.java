package io.puzzleq.jobs.kinds.lightsout;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.model.LevelGenerator;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.SearchLimits;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes boards whose proven fewest is a given number of presses. */
final class LightsOutLevelGenerator implements LevelGenerator {
    /* So many random presses give a board that needs no more. If it needs fewer, its shortest solution is topped up, which
     * climbs to levels that chance would seldom hit. When that stops finding any, all ways to press so often are gone through,
     * if they are few enough, which settles whether any is left. Only giving up depends on the clock. */

    private static final int CLIMBS = 8;
    private static final int MAX_MISSES = 20_000;
    private static final long TIMEOUT_NANOS = 5_000_000_000L;
    private static final double MAX_WAYS = 6e6;

    private final LightsOutPuzzle game;
    private final SolveResources means = SolveResources.singleThreaded(SearchLimits.DEFAULT.memoryBytes());
    private final int[] buttons;
    private final int mostOfOne;

    /** Its algorithm is specified, so a seed gives the same levels on every Java. */
    private final Random random;

    private @Nullable BoardSymmetries likeness;

    LightsOutLevelGenerator(LightsOutPuzzle game, long seed) {
        this.game = game;
        byte[] digits = game.board().digits();
        buttons = IntStream.range(0, digits.length)
                .filter(cell -> digits[cell] != Cells.HOLE)
                .toArray();
        mostOfOne = game.values().get(LightsOutKind.STATES) - 1;
        random = new Random(seed);
    }

    @Override
    public boolean isNew(Puzzle level) {
        if (likeness == null) {
            likeness = new BoardSymmetries(game);
        }
        return likeness.isNew(level.board());
    }

    @Override
    public @Nullable Shortfall make(int presses, long count, boolean distinct, Taker taker) throws IOException {
        if (presses > (long) buttons.length * mostOfOne) {
            return count == 0 ? null : new Shortfall(0, true);
        }
        long made = 0;
        long lastFind = System.nanoTime();
        for (int misses = 0;
                made < count && misses < MAX_MISSES && System.nanoTime() - lastFind < TIMEOUT_NANOS;
                misses++) {
            LightsOutPuzzle level = climb(presses);
            if (level != null && (!distinct || isNew(level))) {
                taker.accept(level);
                made++;
                misses = 0;
                lastFind = System.nanoTime();
            }
        }
        if (made == count || ways(presses) > MAX_WAYS) {
            return made == count ? null : new Shortfall(made, false);
        }
        return new Census(presses, made, count, distinct, taker).take();
    }

    private @Nullable LightsOutPuzzle climb(int presses) {
        byte[] digits = new byte[(int) game.cells()];
        int total = 0;
        for (int climb = 0; climb < CLIMBS; climb++) {
            while (total < presses) {
                int cell = buttons[random.nextInt(buttons.length)];
                if (digits[cell] < mostOfOne) {
                    digits[cell]++;
                    total++;
                }
            }
            LightsOutPuzzle level = levelOf(digits);
            LightsOutAnswer fewest = level.solve(means);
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

    /** To press so often, or infinity where it would take long even to count them. */
    private double ways(int presses) {
        if (buttons.length > LightsOutGame.MAX_CELLS) {
            return Double.POSITIVE_INFINITY;
        }
        double[] byTotal = new double[presses + 1];
        byTotal[0] = 1;
        for (int button = 0; button < buttons.length; button++) {
            for (int total = presses; total > 0; total--) {
                for (int here = 1; here <= Math.min(mostOfOne, total); here++) {
                    byTotal[total] += byTotal[total - here];
                }
            }
        }
        return byTotal[presses];
    }

    /** Goes through every way. */
    private final class Census {
        private final int presses;
        private final long count;
        private final boolean distinct;
        private final Taker taker;
        private final byte[] digits = new byte[(int) game.cells()];
        private long made;
        private long lastFind = System.nanoTime();
        private boolean certain = true;

        Census(int presses, long made, long count, boolean distinct, Taker taker) {
            this.presses = presses;
            this.made = made;
            this.count = count;
            this.distinct = distinct;
            this.taker = taker;
        }

        /** Where repeats are allowed, any that exist will do for the whole count. */
        @Nullable
        Shortfall take() throws IOException {
            long before;
            do {
                before = made;
            } while (goesOn(0, presses) && !distinct && made > before);
            return made == count ? null : new Shortfall(made, certain);
        }

        private boolean goesOn(int fromButton, int left) throws IOException {
            if (left == 0) {
                return consider();
            }
            for (int button = fromButton; (long) (buttons.length - button) * mostOfOne >= left; button++) {
                for (int here = 1; here <= Math.min(mostOfOne, left); here++) {
                    digits[buttons[button]] = (byte) here;
                    if (!goesOn(button + 1, left - here)) {
                        return false;
                    }
                }
                digits[buttons[button]] = 0;
            }
            return true;
        }

        private boolean consider() throws IOException {
            LightsOutPuzzle level = levelOf(digits);
            LightsOutAnswer fewest = level.solve(means);
            certain &= !fewest.isUnproven() || fewest.count() < presses;
            if (fewest.count() == presses && !fewest.isUnproven() && (!distinct || isNew(level))) {
                taker.accept(level);
                made++;
                lastFind = System.nanoTime();
            }
            boolean patient = System.nanoTime() - lastFind < 3 * TIMEOUT_NANOS;
            certain &= patient;
            return made < count && patient;
        }
    }
}

package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.Wrap;
import org.jspecify.annotations.Nullable;

/**
 * The rules that determine a {@link LightsOutGame}, and its key in the {@link GameCache}.
 *
 * @param pattern a pattern's name, or its {@link Cells}
 */
record GameRules(
        Grid mask, int states, Object pattern, @Nullable Cells toggles, Wrap wrap) {
    private static final GameCache GAMES = new GameCache(Runtime.getRuntime().maxMemory() / 16);

    /** Estimates the heap for the game's wiring, its elimination and table, and the working out of a witness. */
    long bytes() {
        long cells = (long) mask.rows() * mask.cols();
        return (cells <= 256 ? 512 * Math.min(1024, cells * bitsPerCell()) : 0)
                + 1000
                + 200 * cells
                + cells * cells * (1 + 4 * bitsPerCell()) / 8;
    }

    private int bitsPerCell() {
        return states == 2 ? 1 : states < 9 ? 4 : 8;
    }

    boolean isPrepared() {
        LightsOutGame cached = GAMES.find(this);
        return cached != null && cached.isPrepared();
    }

    LightsOutGame game() {
        return GAMES.get(this);
    }

    LightsOutGame newGame() {
        return toggles != null
                ? new LightsOutGame(mask, states, requireNonNull(toggles.bits()))
                : new LightsOutGame(mask, states, PressPatterns.of(pattern, new Size(mask.rows(), mask.cols())), wrap);
    }
}

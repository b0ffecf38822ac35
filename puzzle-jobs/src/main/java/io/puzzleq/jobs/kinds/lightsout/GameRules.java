package io.puzzleq.jobs.kinds.lightsout;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.Wrap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a board's algebra depends on. The games that were last used are kept, in a sixteenth of the heap.
 *
 * @param pattern a name or cells
 */
record GameRules(
        Grid mask, int states, Object pattern, @Nullable Cells toggles, Wrap wrap) {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 16;
    private static final Map<GameRules, LightsOutGame> GAMES = new LinkedHashMap<>(16, 0.75f, true);
    private static long keptBytes;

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

    boolean isCached() {
        synchronized (GAMES) {
            return GAMES.containsKey(this);
        }
    }

    LightsOutGame game() {
        synchronized (GAMES) {
            LightsOutGame known = GAMES.get(this);
            if (known != null) {
                return known;
            }
        }
        LightsOutGame made = toggles != null
                ? new LightsOutGame(mask, states, requireNonNull(toggles.bits()))
                : new LightsOutGame(mask, states, PressPatterns.of(pattern, new Size(mask.rows(), mask.cols())), wrap);
        return keep(this, made);
    }

    private static LightsOutGame keep(GameRules rules, LightsOutGame made) {
        synchronized (GAMES) {
            LightsOutGame first = GAMES.putIfAbsent(rules, made);
            keptBytes += first == null ? rules.bytes() : 0;
            for (Iterator<GameRules> oldest = GAMES.keySet().iterator();
                    keptBytes > MAX_BYTES && GAMES.size() > 1;
                    oldest.remove()) {
                keptBytes -= oldest.next().bytes();
            }
            return first == null ? made : first;
        }
    }
}

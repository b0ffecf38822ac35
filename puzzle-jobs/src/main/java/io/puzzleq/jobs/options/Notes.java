package io.puzzleq.jobs.options;

import io.puzzleq.jobs.Cause;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.cells.RowBreaks;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user where a reading was in doubt, each doubt once. Safe for all threads. */
public final class Notes {
    public enum Doubt {
        BARS_BETWEEN_CELLS,
        SEMICOLONS_BETWEEN_ROWS,
        CHANNEL_AXIS,
        ONE_LAYER,
        STACK,
        WHITE_IS_ZERO,
        COUNT_OF_CASES,
        BLANK_ROW,
        FLAT_BOARD,
        HOLES,
        ROW_OF_HOLES,
        HEADER_OR_ROW,
        TRIMMED_SPACES,
        ANSWER_FILES
    }

    private final Consumer<Cause> listener;
    private final Set<Doubt> said = ConcurrentHashMap.newKeySet();
    private final Set<Kind> kinds = ConcurrentHashMap.newKeySet();
    private final Set<Format> formats = ConcurrentHashMap.newKeySet();

    Notes(Consumer<Cause> listener) {
        this.listener = listener;
    }

    public void add(Doubt doubt, String text, @Nullable Remedy remedy) {
        if (said.add(doubt)) {
            listener.accept(new Cause(text, remedy));
        }
    }

    /** Only semicolons have another reading. */
    public void rowsPartedBy(char mark, String line, String place) {
        if (mark == ';' && RowBreaks.areSemicolons(line)) {
            add(
                    Doubt.SEMICOLONS_BETWEEN_ROWS,
                    place + ": spaces part the cells, so the semicolons are read as ends of rows",
                    null);
        }
    }

    /** For a parameter as its front end spells it. */
    public void idle(String parameter) {
        listener.accept(new Cause(parameter + " fits no job of this input, and did nothing", null));
    }

    public void met(Kind kind) {
        if (!kinds.contains(kind)) { // which, unlike adding, takes no lock
            kinds.add(kind);
        }
    }

    public void met(Format format) {
        formats.add(format);
    }

    Set<Kind> kinds() {
        return kinds;
    }

    Set<Format> formats() {
        return formats;
    }
}

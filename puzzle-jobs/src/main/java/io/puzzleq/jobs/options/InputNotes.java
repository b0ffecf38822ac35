package io.puzzleq.jobs.options;

import io.puzzleq.jobs.error.Diagnostic;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.symbols.RowSeparators;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user about ambiguous input, once for each ambiguity, and records what the input used. Thread-safe. */
public final class InputNotes {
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

    private final Consumer<Diagnostic> listener;
    private final Set<Doubt> reported = ConcurrentHashMap.newKeySet();
    private final Set<Kind> kinds = ConcurrentHashMap.newKeySet();
    private final Set<InputFormat> formats = ConcurrentHashMap.newKeySet();

    InputNotes(Consumer<Diagnostic> listener) {
        this.listener = listener;
    }

    public void add(Doubt ambiguity, String text, @Nullable ParameterHint hint) {
        if (reported.add(ambiguity)) {
            listener.accept(new Diagnostic(text, hint));
        }
    }

    /** Adds a note only for semicolons, because only they could also separate cells. */
    public void rowsSeparatedBy(char separator, String line, String location) {
        if (separator == ';' && RowSeparators.areSemicolons(line)) {
            add(
                    Doubt.SEMICOLONS_BETWEEN_ROWS,
                    location + ": spaces part the cells, so the semicolons are read as ends of rows",
                    null);
        }
    }

    /** @param parameter as the front end writes it, such as {@code --packed} */
    public void ignored(String parameter) {
        listener.accept(new Diagnostic(parameter + " fits no job of this input, and did nothing", null));
    }

    public void met(Kind kind) {
        // The check takes no lock, while adding does.
        if (!kinds.contains(kind)) {
            kinds.add(kind);
        }
    }

    public void met(InputFormat format) {
        formats.add(format);
    }

    Set<Kind> kinds() {
        return kinds;
    }

    Set<InputFormat> formats() {
        return formats;
    }
}

package io.puzzleq.jobs.options;

import io.puzzleq.jobs.error.Diagnostic;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.symbols.RowSeparators;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the user about ambiguous input, once for each ambiguity, and records what the input used. Thread-safe. */
public final class InputWarnings {
    public enum Ambiguity {
        BARS_BETWEEN_CELLS,
        SEMICOLONS_BETWEEN_ROWS,
        CHANNEL_AXIS,
        ONE_LAYER,
        STACK,
        LEFT_OUT,
        SLICE_NUMBERS,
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
    private final Set<Ambiguity> reported = ConcurrentHashMap.newKeySet();
    private final Set<Field<?>> applicable = ConcurrentHashMap.newKeySet();

    /** For each kind that a job had, the fields whose flags have had no effect on any such job so far. */
    private final Map<Kind, Set<Field<?>>> ineffectiveByKind = new ConcurrentHashMap<>();

    InputWarnings(Consumer<Diagnostic> listener) {
        this.listener = listener;
    }

    public void add(Ambiguity ambiguity, String text, @Nullable ParameterHint hint) {
        if (reported.add(ambiguity)) {
            listener.accept(new Diagnostic(text, hint));
        }
    }

    /** Adds a note only for semicolons, because only they could also separate cells. */
    public void rowsSeparatedBy(char separator, String line, String location) {
        if (separator == ';' && RowSeparators.areSemicolons(line)) {
            add(
                    Ambiguity.SEMICOLONS_BETWEEN_ROWS,
                    location + ": spaces part the cells, so the semicolons are read as ends of rows",
                    null);
        }
    }

    /** @param parameter as the front end writes it, such as {@code --packed} */
    public void ignored(String parameter) {
        listener.accept(new Diagnostic(parameter + " fits no job of this input, and did nothing", null));
    }

    void overridden(String parameter) {
        listener.accept(
                new Diagnostic(parameter + " did nothing, because every job overrides it or has no use for it", null));
    }

    /** Records a job that all flags for its kind apply to. */
    public void recordKind(Kind kind) {
        if (!allFlagsHadEffect(kind)) {
            ineffectiveByKind.put(kind, Set.of());
        }
    }

    /** Records a job that the flags for these fields have no effect on. */
    void recordIneffective(Kind kind, Set<Field<?>> fields) {
        ineffectiveByKind.merge(
                kind,
                fields,
                (before, now) -> before.stream().filter(now::contains).collect(Collectors.toSet()));
    }

    /** Takes no lock, so it can be asked for every job. */
    boolean allFlagsHadEffect(Kind kind) {
        Set<Field<?>> ineffective = ineffectiveByKind.get(kind);
        return ineffective != null && ineffective.isEmpty();
    }

    Map<Kind, Set<Field<?>>> ineffectiveByKind() {
        return ineffectiveByKind;
    }

    /** Records that a reader setting, or the kind, applies to the input, whether or not a flag gave it. */
    public void recordApplicable(Field<?> field) {
        // The check takes no lock, while adding does.
        if (!applicable.contains(field)) {
            applicable.add(field);
        }
    }

    boolean isApplicable(Field<?> field) {
        return applicable.contains(field);
    }
}

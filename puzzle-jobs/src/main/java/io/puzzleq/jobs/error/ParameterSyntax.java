package io.puzzleq.jobs.error;

import io.puzzleq.jobs.text.Phrases;
import org.jspecify.annotations.Nullable;

/** How one front end spells a parameter. */
public interface ParameterSyntax {
    /** For jobs from Kafka, whose sender has no parameters to pass. */
    ParameterSyntax NONE = new ParameterSyntax() {
        @Override
        public String spell(String parameter, @Nullable String value) {
            return parameter;
        }

        @Override
        public String describe(Diagnostic diagnostic) {
            return diagnostic.text();
        }
    };

    String spell(String parameter, @Nullable String value);

    default String describe(Diagnostic diagnostic) {
        ParameterHint hint = diagnostic.hint();
        if (hint == null) {
            return diagnostic.text();
        }
        String alternatives = hint.values().isEmpty()
                ? spell(hint.parameter(), null)
                : Phrases.either(hint.values().stream()
                        .map(value -> spell(hint.parameter(), value))
                        .toList());
        return diagnostic.text() + "; " + (hint.purpose().isEmpty() ? "" : hint.purpose() + ", ") + "pass "
                + alternatives;
    }
}

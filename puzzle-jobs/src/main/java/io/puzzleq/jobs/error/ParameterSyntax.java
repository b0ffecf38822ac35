package io.puzzleq.jobs.error;

import io.puzzleq.jobs.text.Phrases;
import org.jspecify.annotations.Nullable;

/** How one front end, the command line or HTTP, writes a parameter in messages. */
public interface ParameterSyntax {
    /** Leaves hints out, because the sender of a job that came from Kafka can't pass parameters. */
    ParameterSyntax NONE = new ParameterSyntax() {
        @Override
        public String format(String parameter, @Nullable String value) {
            return parameter;
        }

        @Override
        public String describe(Diagnostic diagnostic) {
            return diagnostic.text();
        }
    };

    String format(String parameter, @Nullable String value);

    default String describe(Diagnostic diagnostic) {
        ParameterHint hint = diagnostic.hint();
        if (hint == null) {
            return diagnostic.text();
        }
        String alternatives = hint.values().isEmpty()
                ? format(hint.parameter(), null)
                : Phrases.either(hint.values().stream()
                        .map(value -> format(hint.parameter(), value))
                        .toList());
        return diagnostic.text() + "; " + (hint.purpose().isEmpty() ? "" : hint.purpose() + ", ") + "pass "
                + alternatives;
    }
}

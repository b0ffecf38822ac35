package io.puzzleq.jobs;

import org.jspecify.annotations.Nullable;

/** How one front end spells a parameter. */
public interface Wording {
    /** For jobs from Kafka, whose sender has no parameters to pass. */
    Wording NONE = new Wording() {
        @Override
        public String spell(String parameter, @Nullable String value) {
            return parameter;
        }

        @Override
        public String word(Cause cause) {
            return cause.text();
        }
    };

    String spell(String parameter, @Nullable String value);

    default String word(Cause cause) {
        Remedy remedy = cause.remedy();
        if (remedy == null) {
            return cause.text();
        }
        String ways = remedy.values().isEmpty()
                ? spell(remedy.parameter(), null)
                : FieldType.either(remedy.values().stream()
                        .map(value -> spell(remedy.parameter(), value))
                        .toList());
        return cause.text() + "; " + (remedy.purpose().isEmpty() ? "" : remedy.purpose() + ", ") + "pass " + ways;
    }
}

package io.puzzleq.jobs.model;

import java.util.Locale;

/** How a job ended. */
public enum ResultStatus {
    OK,
    /** The job itself has an error. */
    INVALID,
    /** The job may be valid, but puzzleq could not solve it. */
    FAILED,
    CANCELLED;

    private final String label = name().toLowerCase(Locale.ROOT);

    public static ResultStatus parse(String label) {
        return OK.label.equals(label) ? OK : valueOf(label.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return label;
    }
}

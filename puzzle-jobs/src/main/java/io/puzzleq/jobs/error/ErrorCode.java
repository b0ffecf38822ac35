package io.puzzleq.jobs.error;

import java.util.Locale;

/** The {@code error.code} of a result. */
public enum ErrorCode {
    BAD_JSON,
    BAD_FIELD,
    BAD_GRID,
    TOO_LARGE,
    UNSUPPORTED_VERSION,
    INTERNAL;

    public static ErrorCode parse(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package io.puzzleq.files.input;

import io.puzzleq.jobs.error.Diagnostic;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.error.ParameterSyntax;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The input can't be read any further. One invalid job never causes this, because it gets a result of its own. */
public final class InputException extends IOException {
    private static final long serialVersionUID = 1;

    private transient @Nullable ParameterHint hint;
    private boolean pastLimit;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, @Nullable ParameterHint hint) {
        super(message);
        this.hint = hint;
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Names the file in a failure that doesn't yet. */
    public static InputException of(String file, IOException failure) {
        return failure instanceof InputException named
                ? named
                : new InputException(
                        file + ": "
                                + (failure instanceof EOFException ? "the file is cut short" : failure.getMessage()),
                        failure);
    }

    public static InputException pastLimit(String message) {
        InputException e = new InputException(message);
        e.pastLimit = true;
        return e;
    }

    public boolean isPastLimit() {
        return pastLimit;
    }

    public String describe(ParameterSyntax syntax) {
        return syntax.describe(new Diagnostic(String.valueOf(getMessage()), hint));
    }
}

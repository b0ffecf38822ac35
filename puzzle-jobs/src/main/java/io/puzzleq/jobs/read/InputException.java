package io.puzzleq.jobs.read;

import io.puzzleq.jobs.Diagnostic;
import io.puzzleq.jobs.ParameterHint;
import io.puzzleq.jobs.ParameterSyntax;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Input that can't be read any further. One broken job is never this: it gets its own result. */
public final class InputException extends IOException {
    private static final long serialVersionUID = 1;

    private transient @Nullable ParameterHint remedy;
    private boolean pastLimit;

    public InputException(String message) {
        super(message);
    }

    InputException(String message, @Nullable ParameterHint remedy) {
        super(message);
        this.remedy = remedy;
    }

    InputException(String message, Throwable cause) {
        super(message, cause);
    }

    public static InputException pastLimit(String message) {
        InputException e = new InputException(message);
        e.pastLimit = true;
        return e;
    }

    public boolean isPastLimit() {
        return pastLimit;
    }

    public String describe(ParameterSyntax wording) {
        return wording.describe(new Diagnostic(String.valueOf(getMessage()), remedy));
    }
}

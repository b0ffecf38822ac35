package io.puzzleq.jobs.read;

import io.puzzleq.jobs.Cause;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.Wording;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Input that can't be read any further. One broken job is never this: it gets its own result. */
public final class InputException extends IOException {
    private static final long serialVersionUID = 1;

    private transient @Nullable Remedy remedy;
    private boolean pastLimit;

    public InputException(String message) {
        super(message);
    }

    InputException(String message, @Nullable Remedy remedy) {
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

    public String describe(Wording wording) {
        return wording.word(new Cause(String.valueOf(getMessage()), remedy));
    }
}

package io.puzzleq.jobs.error;

import org.jspecify.annotations.Nullable;

/** Ends the reading of one job. Readers turn it into a rejected job, and continue with the next. */
public final class InvalidJobException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final transient Diagnostic diagnostic;

    public InvalidJobException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public InvalidJobException(ErrorCode code, String message, @Nullable ParameterHint hint) {
        super(message, null, false, false);
        this.code = code;
        diagnostic = new Diagnostic(message, hint);
    }

    public ErrorCode code() {
        return code;
    }

    /** Returns this error with the name of a part of the job, such as {@code goal}, before its message. */
    public InvalidJobException in(String part) {
        return new InvalidJobException(code, part + ": " + diagnostic.text(), diagnostic.hint());
    }

    public JobError error(ParameterSyntax syntax) {
        return new JobError(code, syntax.describe(diagnostic));
    }
}

package io.puzzleq.jobs;

import org.jspecify.annotations.Nullable;

/** Ends the reading of one job. Readers turn it into a {@link Rejected} entry and go on. */
public final class BadJob extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final transient Cause cause;

    public BadJob(ErrorCode code, String message) {
        this(code, message, null);
    }

    public BadJob(ErrorCode code, String message, @Nullable Remedy remedy) {
        super(message, null, false, false);
        this.code = code;
        cause = new Cause(message, remedy);
    }

    public ErrorCode code() {
        return code;
    }

    /** The same fault, in a part of the job such as {@code goal}. */
    public BadJob in(String part) {
        return new BadJob(code, part + ": " + cause.text(), cause.remedy());
    }

    public Problem problem(Wording wording) {
        return new Problem(code, wording.word(cause));
    }
}

package io.puzzleq.kafka.store;

/** A request about a batch that can't be met. */
public final class BatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        /** The id is malformed, or the input has no jobs. */
        BAD_REQUEST,
        UNKNOWN,
        FORBIDDEN,
        /** The batch has other jobs, is cancelled or deleted, or has been taken over by another submit. */
        CONFLICT,
        TOO_MANY_JOBS,

        /** The service is shutting down, and another can take the request. */
        STOPPING
    }

    private final Reason reason;

    public BatchException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public static BatchException unknown(String batch, boolean deleted) {
        return new BatchException(
                Reason.UNKNOWN, deleted ? "batch " + batch + " has been deleted" : "there is no batch " + batch);
    }

    public Reason reason() {
        return reason;
    }
}

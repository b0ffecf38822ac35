package io.puzzleq.ingest.store;

/** A request about a batch that can't be met. */
public final class BatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        BAD_ID,
        UNKNOWN,
        /** The id has other jobs, is cancelled, or has been taken over. */
        CONFLICT,
        TOO_MANY_JOBS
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

package io.puzzleq.kafka.record;

/** A stored record was written by a later release. Reading it anyway could lose or misreport a batch. */
public final class NewerFormatException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NewerFormatException(String description, long version) {
        super(
                description + " has the format v" + version + ", of a later release; upgrade puzzleq to read it",
                null,
                false,
                false);
    }
}

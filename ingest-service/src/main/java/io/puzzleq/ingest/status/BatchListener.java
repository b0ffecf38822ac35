package io.puzzleq.ingest.status;

import io.puzzleq.jobs.error.JobError;
import java.io.IOException;

/** Receives the progress of a submit or a wait. It may be called from several threads. */
public interface BatchListener {
    BatchListener NONE = new BatchListener() {};

    /** The batch exists in Kafka, and can be resumed under this id. */
    default void started(String batch) throws IOException {}

    default void published(long jobs) {}

    default void rejected(JobError error) {}

    /** {@code total} is the count so far until {@code totalIsKnown}. */
    default void received(long results, long total, boolean totalIsKnown) {}

    /** Whether a submit must commit what it has read, and give up. */
    default boolean mustStop() {
        return false;
    }

    default void notice(BatchNotice notice) {}
}

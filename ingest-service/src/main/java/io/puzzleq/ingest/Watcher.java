package io.puzzleq.ingest;

import io.puzzleq.jobs.Problem;
import java.io.IOException;

/** Hears how a submit or a wait is going. It may be called from several threads. */
public interface Watcher {
    Watcher NONE = new Watcher() {};

    /** The batch exists in Kafka, and can be resumed under this id. */
    default void started(String batch) throws IOException {}

    default void published(long jobs) {}

    default void rejected(Problem problem) {}

    /** {@code total} is the count so far until {@code totalIsKnown}. */
    default void received(long results, long total, boolean totalIsKnown) {}

    default void notice(Notice notice) {}
}

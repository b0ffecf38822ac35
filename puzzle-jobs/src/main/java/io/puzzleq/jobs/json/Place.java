package io.puzzleq.jobs.json;

import io.puzzleq.jobs.Id;
import org.jspecify.annotations.Nullable;

/** Where a job stands in its input. */
public interface Place {
    /** Names a line of the job, counted from 0. */
    String ofLine(int line);

    /** The id for a job that has none, if the input gives it one. */
    default @Nullable Id id(boolean bareGrid) {
        return null;
    }
}

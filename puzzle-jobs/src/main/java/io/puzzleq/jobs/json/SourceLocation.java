package io.puzzleq.jobs.json;

import io.puzzleq.jobs.model.JobId;
import org.jspecify.annotations.Nullable;

/** Where a job stands in its input. */
public interface SourceLocation {
    /** Names a line of the job, counted from 0. */
    String ofLine(int line);

    /** The id for a job that has none, if the input gives it one. */
    default @Nullable JobId id(boolean bareGrid) {
        return null;
    }
}

package io.puzzleq.jobs.json;

import io.puzzleq.jobs.model.JobId;
import org.jspecify.annotations.Nullable;

/** The location of a job in its input. */
public interface SourceLocation {
    /** Describes one of the job's lines, counted from 0, for an error message. */
    String ofLine(int line);

    /** Returns the id that the input gives to a job with none of its own, or null. */
    default @Nullable JobId id(boolean bareGrid) {
        return null;
    }
}

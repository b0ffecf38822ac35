package io.puzzleq.files.input;

import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of jobs, in input order. */
public interface JobReader {
    /** Returns the next job, or null at a clean end. After an exception, the job that was being read is dropped. */
    @Nullable
    PendingJob next() throws IOException;

    ReadOptions options();

    /**
     * Limits the cells that are decoded for one job. It matters for formats in which a small file can hold very many.
     */
    default void limitCells(long maxCells) {}

    /**
     * Lets a volume of this many cells or more stay in its file until it is solved. The reader then waits at that job until the caller has
     * {@linkplain PendingJob#release released} it.
     */
    default void allowStreaming(long minCells) {}

    /** Ends the reading at a job that is past {@link #limitCells}. */
    final class TooManyCellsException extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** Returns the names that the user gave for the input, if the reader knows them. */
    default List<String> names() {
        return List.of();
    }
}

package io.puzzleq.files.input;

import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of jobs, in input order. */
public interface JobReader {
    /** The next job, or null at a clean end. After an exception, the job that was being read is dropped. */
    @Nullable
    PendingJob next() throws IOException;

    ReadOptions options();

    /** Asks that no more cells be decoded for a job, where a small file can hold very many. */
    default void limitCells(long maxCells) {}

    /** Ends the reading at a job that is past {@link #limitCells}. */
    final class TooManyCellsException extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** What its user called the input, where it knows. */
    default List<String> names() {
        return List.of();
    }
}

package io.puzzleq.files.input;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.RejectedJob;
import java.util.function.Supplier;

/**
 * A job that has been cut out of its file, but may not be parsed yet. Another thread can parse it.
 *
 * @param bytes roughly the heap that it holds
 */
public record PendingJob(long bytes, Supplier<ParsedJob> parser, Runnable onRelease) {
    private static final int OVERHEAD_BYTES = 128;

    public PendingJob(long bytes, Supplier<ParsedJob> parser) {
        this(bytes, parser, () -> {});
    }

    /** Says that the job has its result, and needs nothing more from its file. */
    public void release() {
        onRelease.run();
    }

    public static PendingJob of(ParsedJob parsed) {
        long bytes = OVERHEAD_BYTES;
        if (parsed instanceof Job job) {
            Size size = job.puzzle().board().size();
            bytes += size.totalRows() * (size.cols() / 8 + 8L);
        } else if (parsed instanceof RejectedJob rejected && rejected.raw() != null) {
            bytes += rejected.raw().length;
        }
        return new PendingJob(bytes, () -> parsed);
    }

    public ParsedJob parse() {
        return parser.get();
    }
}

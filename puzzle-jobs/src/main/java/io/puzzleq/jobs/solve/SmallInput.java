package io.puzzleq.jobs.solve;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Job;
import io.puzzleq.jobs.Limits;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.print.ResultSink;
import io.puzzleq.jobs.read.JobReader;
import io.puzzleq.jobs.read.PendingJob;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A few jobs that were read whole, to be solved on the caller's thread by a deadline. */
public record SmallInput(List<Entry> entries, Duration estimate) {
    public static final int MOST_JOBS = 1000;
    public static final int MOST_CELLS = Limits.SPELT_OUT_CELLS;

    /** The input is more than a few jobs. The message completes "the input ...". */
    public static final class PastBound extends Exception {
        private static final long serialVersionUID = 1;

        PastBound(String format, Object... figures) {
            super(String.format(Locale.ROOT, format, figures), null, false, false);
        }
    }

    /** Stops at the first job that passes a bound. */
    public static SmallInput read(JobReader reader, Duration mostTime) throws IOException, PastBound {
        try {
            return readAll(reader, mostTime);
        } catch (JobReader.TooManyCells e) {
            throw new PastBound("is past the limit of %,d cells", MOST_CELLS);
        }
    }

    private static SmallInput readAll(JobReader reader, Duration mostTime) throws IOException, PastBound {
        List<Entry> entries = new ArrayList<>();
        Duration estimate = Duration.ZERO;
        long cells = 0;
        reader.limitCells(MOST_CELLS);
        for (PendingJob pending = reader.next(); pending != null; pending = reader.next()) {
            if (entries.size() == MOST_JOBS) {
                throw new PastBound("is past the limit of %,d jobs", MOST_JOBS);
            }
            Entry entry = pending.parse();
            if (entry instanceof Job job) {
                cells += job.puzzle().cells();
                if (cells > MOST_CELLS) {
                    throw new JobReader.TooManyCells();
                }
                estimate = estimate.plus(job.puzzle().cost().time());
                if (estimate.compareTo(mostTime) > 0) {
                    throw new PastBound(
                            "would take longer than the limit of %d s; a search takes no longer than its timeLimitMs",
                            mostTime.toSeconds());
                }
            }
            entries.add(entry);
        }
        reader.options().noteIdleParameters();
        return new SmallInput(entries, estimate);
    }

    /** Gives the results of {@code solve}, or throws: the deadline never makes an answer worse. */
    public void solve(MemoryBudget memory, Duration mostTime, ResultSink sink)
            throws IOException, InterruptedException, PastBound {
        long deadline = System.nanoTime() + mostTime.toNanos();
        ResultEncoder encoder = new ResultEncoder();
        for (int index = 0; index < entries.size(); index++) {
            Timed task = new Timed(entries.get(index), index, encoder, deadline);
            byte[] result = JobSolver.solve(task, memory.share(), memory.totalBytes());
            if (task.mustStop()) {
                throw new PastBound("took longer than the limit of %d s", mostTime.toSeconds());
            }
            sink.accept(result);
        }
    }

    private record Timed(Entry read, int index, ResultEncoder encoder, long deadline)
            implements JobSolver.Task<byte[]> {
        @Override
        public boolean mustStop() {
            return System.nanoTime() - deadline >= 0;
        }

        @Override
        public byte[] finish(Result result) {
            return encoder.encode(result, null, index);
        }
    }
}

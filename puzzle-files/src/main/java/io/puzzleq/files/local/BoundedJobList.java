package io.puzzleq.files.local;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** A few jobs that are held in memory, to be solved on the caller's thread before a deadline. */
public record BoundedJobList(List<ParsedJob> jobs, Duration estimate) {
    static final int MAX_JOBS = 1000;
    static final int MAX_CELLS = JobLimits.MAX_UNPACKED_CELLS;

    /** The input is too large or too slow. The message completes the sentence "the input ...". */
    public static final class LimitExceededException extends Exception {
        private static final long serialVersionUID = 1;

        LimitExceededException(String format, Object... figures) {
            super(String.format(Locale.ROOT, format, figures), null, false, false);
        }
    }

    /** Reads all jobs, and throws at the first that passes a limit. */
    public static BoundedJobList read(JobReader reader, Duration maxTime) throws IOException, LimitExceededException {
        try {
            return readAll(reader, maxTime);
        } catch (JobReader.TooManyCellsException e) {
            throw new LimitExceededException("is past the limit of %,d cells", MAX_CELLS);
        }
    }

    private static BoundedJobList readAll(JobReader reader, Duration maxTime)
            throws IOException, LimitExceededException {
        List<ParsedJob> jobs = new ArrayList<>();
        Duration estimate = Duration.ZERO;
        long cells = 0;
        reader.limitCells(MAX_CELLS);
        for (PendingJob pending = reader.next(); pending != null; pending = reader.next()) {
            if (jobs.size() == MAX_JOBS) {
                throw new LimitExceededException("is past the limit of %,d jobs", MAX_JOBS);
            }
            ParsedJob parsed = pending.parse();
            if (parsed instanceof Job job) {
                cells += job.puzzle().cells();
                if (cells > MAX_CELLS) {
                    throw new JobReader.TooManyCellsException();
                }
                estimate = estimate.plus(job.puzzle().cost().time());
                if (estimate.compareTo(maxTime) > 0) {
                    throw new LimitExceededException(
                            "would take longer than the limit of %d s; a search takes no longer than its timeLimitMs",
                            maxTime.toSeconds());
                }
            }
            jobs.add(parsed);
        }
        reader.options().noteIgnoredParameters();
        return new BoundedJobList(jobs, estimate);
    }

    /** Gives the same results as the {@code solve} command, or throws. The deadline never makes an answer worse. */
    public void solve(MemoryBudget memory, Duration maxTime, ResultSink sink)
            throws IOException, InterruptedException, LimitExceededException {
        solve(memory, maxTime, sink, System::nanoTime);
    }

    void solve(MemoryBudget memory, Duration maxTime, ResultSink sink, LongSupplier nanoClock)
            throws IOException, InterruptedException, LimitExceededException {
        long deadline = nanoClock.getAsLong() + maxTime.toNanos();
        ResultEncoder encoder = new ResultEncoder();
        for (int index = 0; index < jobs.size(); index++) {
            DeadlineTask task =
                    new DeadlineTask(jobs.get(index), index, encoder, () -> nanoClock.getAsLong() - deadline >= 0);
            byte[] result = JobSolver.solve(task, memory.share(), memory.totalBytes());
            if (task.mustStop()) {
                throw new LimitExceededException("took longer than the limit of %d s", maxTime.toSeconds());
            }
            sink.accept(result);
        }
    }

    private record DeadlineTask(ParsedJob read, int index, ResultEncoder encoder, BooleanSupplier isPastDeadline)
            implements JobSolver.Task<byte[]> {
        @Override
        public boolean mustStop() {
            return isPastDeadline.getAsBoolean();
        }

        @Override
        public byte[] finish(Result result) {
            return encoder.encode(result, null, index);
        }
    }
}

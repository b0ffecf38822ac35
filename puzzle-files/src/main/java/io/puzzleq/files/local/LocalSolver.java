package io.puzzleq.files.local;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.input.PendingJob;
import io.puzzleq.files.print.LabelFiles;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.CellLabels;
import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.jobs.solve.MemoryBudget;
import io.puzzleq.jobs.solve.SolverPool;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Solves a stream of jobs on several threads with no Kafka, and delivers the results in input order. */
public final class LocalSolver {
    private static final long FLUSH_MILLIS = 20;

    /** Smaller volumes are read into memory, so that several can be solved at once. */
    private static final long MIN_STREAMED_CELLS = 1 << 24;

    private final int threads;
    private final @Nullable LabelFiles labelFiles;
    private final LongFunction<@Nullable JobMonitor> monitors;
    private final MemoryBudget budget = MemoryBudget.ofHeap();

    public LocalSolver(int threads) {
        this(threads, null, index -> null);
    }

    /**
     * @param labelFiles receives the labels of jobs that were read with {@code ReadOptions.forLabelFiles}. A job whose
     *     file can't be written fails
     * @param monitors gives the monitor for the job with an index, or null
     */
    public LocalSolver(int threads, @Nullable LabelFiles labelFiles, LongFunction<@Nullable JobMonitor> monitors) {
        this.monitors = monitors;
        this.labelFiles = labelFiles;
        this.threads = threads;
    }

    /** A read error is thrown only after the jobs before it have got their results. */
    public void solve(JobReader reader, ResultPrinter printer) throws IOException, InterruptedException {
        if (!printer.wantsJobs()) {
            reader.allowStreaming(MIN_STREAMED_CELLS);
        }
        try (SolverPool pool = new SolverPool("puzzleq-solver", threads, () -> false);
                ParallelJobMapper<ResultPrinter.Prepared> results = new ParallelJobMapper<>(
                        reader, pool, threads, budget.totalBytes() / 16, () -> newMapper(pool, printer))) {
            for (List<ResultPrinter.Prepared> ready = results.take(FLUSH_MILLIS);
                    ready != null;
                    ready = results.take(FLUSH_MILLIS)) {
                for (ResultPrinter.Prepared result : ready) {
                    result.print();
                }
                printer.flush();
            }
        }
    }

    private ParallelJobMapper.Mapper<ResultPrinter.Prepared> newMapper(SolverPool pool, ResultPrinter printer) {
        ResultEncoder encoder = new ResultEncoder();
        MemoryBudget.Share share = budget.share();
        return (job, index) -> {
            try {
                return JobSolver.solve(
                        new PrintingTask(job, index, encoder, pool, printer, labelFiles, monitors.apply(index)),
                        share,
                        budget.totalBytes());
            } finally {
                job.release();
            }
        };
    }

    private record PrintingTask(
            PendingJob job,
            long index,
            ResultEncoder encoder,
            SolverPool pool,
            ResultPrinter printer,
            @Nullable LabelFiles files,
            @Nullable JobMonitor monitor)
            implements JobSolver.Task<ResultPrinter.Prepared> {
        @Override
        public ParsedJob read() {
            return job.parse();
        }

        @Override
        public ResultPrinter.Prepared finish(Result result) {
            CellLabels labels = files == null || result.answer() == null
                    ? null
                    : result.answer().labels();
            try {
                if (files != null && labels != null) {
                    files.write(index, labels);
                }
            } catch (IOException | UncheckedIOException e) {
                JobError error = new JobError(
                        ErrorCode.INTERNAL, "the labels can't be written: " + UserText.escape(e.toString()));
                return printer.prepare(Result.error(result.identity(), error), null, index, encoder);
            }
            return printer.prepare(
                    result,
                    printer.wantsJobs() && result.status() != ResultStatus.INVALID ? job.parse() : null,
                    index,
                    encoder);
        }
    }
}

package io.puzzleq.jobs.solve;

import io.puzzleq.jobs.Entry;
import io.puzzleq.jobs.Result;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.print.ResultSink;
import io.puzzleq.jobs.read.InOrder;
import io.puzzleq.jobs.read.JobReader;
import io.puzzleq.jobs.read.PendingJob;
import java.io.IOException;
import java.util.List;

/** Solves a stream of jobs on several threads with no Kafka, and hands on the results in input order. */
public final class LocalSolver {
    private static final long FLUSH_MILLIS = 20;

    private final int threads;
    private final MemoryBudget budget = MemoryBudget.ofHeap();

    public LocalSolver(int threads) {
        this.threads = threads;
    }

    /** After a read error, the jobs before it still get their results, and then it is thrown. */
    public void solve(JobReader reader, ResultSink sink) throws IOException, InterruptedException {
        try (SolverPool pool = new SolverPool("puzzleq-solver", threads, () -> false);
                InOrder<byte[]> results =
                        new InOrder<>(reader, pool, threads, budget.totalBytes() / 16, () -> step(pool))) {
            for (List<byte[]> ready = results.take(FLUSH_MILLIS); ready != null; ready = results.take(FLUSH_MILLIS)) {
                for (byte[] result : ready) {
                    sink.accept(result);
                }
                sink.flush();
            }
        }
    }

    private InOrder.Step<byte[]> step(SolverPool pool) {
        ResultEncoder encoder = new ResultEncoder();
        MemoryBudget.Share share = budget.share();
        return (job, index) -> JobSolver.solve(new Printed(job, index, encoder, pool), share, budget.totalBytes());
    }

    private record Printed(PendingJob job, long index, ResultEncoder encoder, SolverPool pool)
            implements JobSolver.Task<byte[]> {
        @Override
        public Entry read() {
            return job.parse();
        }

        @Override
        public byte[] finish(Result result) {
            return encoder.encode(result, null, index);
        }
    }
}

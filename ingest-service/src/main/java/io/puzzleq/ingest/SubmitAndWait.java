package io.puzzleq.ingest;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.ingest.results.ReadOutcome;
import io.puzzleq.ingest.results.ResultStream;
import io.puzzleq.ingest.results.ResultsWithJobs;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.ingest.submit.BatchSubmission;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.store.BatchException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;

/** Submits a batch and reads its results at the same time, so that a pipe of any length streams through. */
public final class SubmitAndWait {
    /** Once the last result is in, a submit that is still the batch's writer ends within this time. */
    private static final int SUBMIT_GRACE_SECONDS = 10;

    private final BatchService batches;
    private final String batch;
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<Throwable> aborted = new CompletableFuture<>();
    private volatile long published;

    public SubmitAndWait(BatchService batches, String batch) {
        this.batches = batches;
        this.batch = batch;
    }

    /** Makes {@link #run} give up, because no results will come. Any thread may call it. */
    public void abort(Throwable cause) {
        aborted.complete(cause);
    }

    /** If the printer wants each result's job, nothing is printed before the batch has ended. */
    public ReadOutcome print(
            JobReader jobs,
            List<String> inputNames,
            SubmitOptions options,
            ResultPrinter printer,
            BatchListener listener)
            throws IOException, InterruptedException {
        if (!printer.wantsJobs()) {
            return run(jobs, inputNames, options, printer, listener);
        }
        try (ResultsWithJobs results = new ResultsWithJobs()) {
            ReadOutcome outcome;
            try {
                outcome = run(jobs, inputNames, options, results, listener);
            } catch (InputException e) {
                if (published > 0) {
                    results.copyTo(printer, batches.jobs(batch), ReadOutcome.COMPLETE);
                    printer.flush();
                }
                throw e;
            }
            return results.copyTo(printer, batches.jobs(batch), outcome);
        }
    }

    /** After a read error, the jobs before it still get their results, and then it is thrown. */
    public ReadOutcome run(
            JobReader jobs, List<String> inputNames, SubmitOptions options, ResultSink sink, BatchListener listener)
            throws IOException, InterruptedException {
        CompletableFuture<BatchSubmission.Receipt> submit = new CompletableFuture<>();
        Thread thread = Threads.named("puzzleq-submit").newThread(() -> {
            try {
                submit.complete(batches.submit(batch, jobs, inputNames, options, relay(listener)));
            } catch (IOException | InterruptedException | RuntimeException | Error e) {
                submit.completeExceptionally(e);
            }
            started.complete(false);
        });
        thread.start();
        ReadOutcome outcome = null;
        if (started.join()) {
            ResultStream results = batches.results(batch);
            aborted.thenAccept(
                    cause -> results.abort(cause instanceof RuntimeException e ? e : new IllegalStateException(cause)));
            submit.whenComplete((receipt, failure) -> {
                if (failure instanceof KafkaException e) {
                    results.abort(e);
                } else if (failure != null) {
                    results.endAfter(published);
                }
            });
            outcome = results.copyTo(sink, true, true, listener);
        }
        try {
            submit.get(SUBMIT_GRACE_SECONDS, TimeUnit.SECONDS);
            return requireNonNull(outcome);
        } catch (TimeoutException inputIsIdle) {
            thread.interrupt();
            throw new BatchException(
                    BatchException.Reason.CONFLICT,
                    "batch " + batch + " was closed by a cancel or another submit, and takes no more jobs");
        } catch (ExecutionException e) {
            throw Threads.rethrow(e.getCause());
        }
    }

    private BatchListener relay(BatchListener listener) {
        return new BatchListener() {
            @Override
            public void started(String id) throws IOException {
                listener.started(id);
                started.complete(true);
            }

            @Override
            public void notice(BatchNotice notice) {
                listener.notice(notice);
            }

            @Override
            public void published(long jobs) {
                published = jobs;
            }
        };
    }
}

package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.JobErrorPrinter;
import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.SubmitAndWait;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.ingest.submit.BatchSubmission;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.store.BatchStore;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that publishes jobs as a batch, and may wait for their results. */
abstract class SubmittingCommand extends KafkaCommand {
    @Option(
            names = "--batch",
            paramLabel = "ID",
            description = "The batch's id. The same jobs under the same id resume a broken submit. Default: a new id.")
    private @Nullable String batch;

    @Option(names = "--wait", description = "Print the results in input order, in place of the id.")
    private boolean wait;

    @Mixin
    private ResultFlags output = new ResultFlags();

    private SubmitOptions options = SubmitOptions.NONE;
    private @Nullable String idInUse;

    SubmittingCommand(Terminal terminal) {
        super(terminal);
    }

    /** Opens the jobs, and passes them to {@link #submit}. */
    abstract int run(KafkaSettings settings, ProgressReporter progress) throws IOException, InterruptedException;

    @Override
    public final int run(KafkaSettings settings) throws IOException, InterruptedException {
        if (!wait) {
            warnOfIgnoredFlags(output, "without --wait");
        }
        if (batch != null) {
            BatchStore.checkId(batch);
        }
        options = SubmitOptions.of(given());
        try (ProgressReporter progress = new ProgressReporter(terminal, wait ? "solving" : "submitting")) {
            return run(settings, progress);
        }
    }

    final int submit(
            BatchService batches,
            JobReader jobs,
            List<String> names,
            @Nullable String rerunOf,
            ProgressReporter progress)
            throws IOException, InterruptedException {
        options = options.asRerunOf(rerunOf);
        String id = batch == null ? BatchService.newId() : batch;
        idInUse = id;
        if (!wait) {
            return publish(batches, id, jobs, names, progress);
        }
        ResultPrinter printer = output.printer(progress.terminal);
        return progress.finish(
                printer, new SubmitAndWait(batches, id).print(jobs, names, options, printer, waitListener(progress)));
    }

    /** A new id is told once the batch exists, so that the user can resume it or fetch its results again. */
    private BatchListener waitListener(ProgressReporter progress) {
        return new BatchListener() {
            @Override
            public void started(String id) {
                if (batch == null) {
                    progress.terminal.report("the batch is " + id);
                }
            }

            @Override
            public void received(long results, long total, boolean totalIsKnown) {
                progress.received(results, total, totalIsKnown);
            }

            @Override
            public void notice(BatchNotice notice) {
                progress.notice(notice);
            }
        };
    }

    @Override
    public String advice() {
        return idInUse == null
                ? ""
                : ". To resume, repeat this command with --batch " + idInUse
                        + " and the same input; no job will be published twice";
    }

    private int publish(BatchService batches, String id, JobReader jobs, List<String> names, ProgressReporter progress)
            throws IOException, InterruptedException {
        JobErrorPrinter errors = new JobErrorPrinter(progress.terminal);
        BatchSubmission.Receipt receipt = batches.submit(id, jobs, names, options, new BatchListener() {
            /** The id is printed at once, so that a submit that breaks off can be resumed. */
            @Override
            public void started(String batch) throws IOException {
                progress.terminal.println(batch);
            }

            @Override
            public void published(long count) {
                progress.published(count);
            }

            @Override
            public void notice(BatchNotice notice) {
                progress.notice(notice);
            }

            @Override
            public void rejected(JobError error) {
                errors.add(error);
            }
        });
        progress.summarize(
                receipt.jobs(), "job", receipt.invalid() == 0 ? "" : ", " + receipt.invalid() + " of them invalid");
        return receipt.invalid() == 0 ? ExitStatus.OK : ExitStatus.SOME_JOB_NOT_OK;
    }
}

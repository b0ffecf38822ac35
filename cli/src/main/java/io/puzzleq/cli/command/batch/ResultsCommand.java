package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.command.local.MergeCommand;
import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.merge.MergedResults;
import io.puzzleq.files.merge.ResultMerger;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.results.ReadOutcome;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.ingest.results.ResultStream;
import io.puzzleq.ingest.results.ResultsWithJobs;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Wait for a batch, and print its results in input order.",
        footer = "  puzzleq results levels-1 --output csv")
public final class ResultsCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", description = "The id that submit printed.")
    private String batch = "";

    @Option(
            names = "--no-wait",
            description = "Print the results that exist now. The exit status is 1 if any is missing.")
    private boolean noWait;

    @Option(names = "--unordered", description = "Print results as they arrive.")
    private boolean unordered;

    @Option(names = "--merge", description = "Print one result for each job, with its parts merged, as merge does.")
    private boolean merge;

    @Mixin
    private ResultFlags output = new ResultFlags();

    public ResultsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException {
        ResultFilter filter = ResultFilter.of(given());
        if (merge) {
            warnIfGiven("--unordered", "with --merge, which prints in input order once all is read");
        }
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster, batch);
                ProgressReporter progress = new ProgressReporter(terminal, "results")) {
            ResultPrinter printer = output.printer(progress.terminal);
            ResultStream results = batches.results(batch).selecting(filter);
            if (merge) {
                require(
                        !printer.wantsJobs(),
                        "--merge makes one result of several jobs, so it has no job or grid to print");
                return merge(results, filter, printer, progress);
            }
            int status = progress.finish(
                    printer,
                    printer.wantsJobs()
                            ? copyWithJobs(results, batches, printer, progress)
                            : results.copyTo(printer, !noWait, !unordered, progress));
            return printer.total() == 0 && filter.id() != null ? noSuchId(filter.id(), terminal) : status;
        }
    }

    private ReadOutcome copyWithJobs(
            ResultStream results, BatchService batches, ResultPrinter printer, ProgressReporter progress)
            throws IOException {
        warnIfGiven("--unordered", "with each result's job, which is printed in input order once all is read");
        try (ResultsWithJobs withJobs = new ResultsWithJobs()) {
            ReadOutcome outcome = results.copyTo(withJobs, !noWait, true, progress);
            return withJobs.copyTo(printer, batches.jobs(batch), outcome);
        }
    }

    private int merge(ResultStream results, ResultFilter filter, ResultPrinter printer, ProgressReporter progress)
            throws IOException {
        try (ResultMerger merger = MergeCommand.newMerger()) {
            // The merger sorts by itself. Only a limit needs the results in order, so that it takes the first ones.
            String shortfall = results.copyTo(merger, !noWait, filter.limit() < Long.MAX_VALUE, progress)
                    .shortfall();
            MergedResults merged = merger.finish(filter.id() != null || filter.only() != null || filter.from() > 0);
            int status = MergeCommand.print(merged, printer, output.labelFiles(), progress.terminal);
            if (shortfall != null) {
                progress.terminal.report(shortfall);
                status = ExitStatus.SOME_JOB_NOT_OK;
            }
            return merged.isEmpty() && filter.id() != null ? noSuchId(filter.id(), progress.terminal) : status;
        }
    }

    static int noSuchId(String id, Terminal terminal) {
        terminal.report("nothing was found with the id " + UserText.quote(id));
        return ExitStatus.SOME_JOB_NOT_OK;
    }

    @Override
    public List<Parameter> parameters() {
        return ResultFilter.PARAMETERS;
    }
}

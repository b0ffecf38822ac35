package io.puzzleq.cli;

import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.ResultFilter;
import io.puzzleq.ingest.ResultStream;
import io.puzzleq.jobs.UserText;
import io.puzzleq.jobs.merge.ResultMerger;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.print.MergedPrinter;
import io.puzzleq.jobs.print.ResultPrinter;
import io.puzzleq.kafka.ClusterConnection;
import io.puzzleq.kafka.KafkaSettings;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Wait for a batch, and print its results in input order.",
        footer = "  puzzleq results levels-1 --output csv")
final class ResultsCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", description = "The id that submit printed.")
    private String batch = "";

    @Option(
            names = "--no-wait",
            description = "Print the results that exist now. The exit status is 1 if any is missing.")
    private boolean noWait;

    @Option(names = "--unordered", description = "Print results as they arrive.")
    private boolean unordered;

    @Option(names = "--merge", description = "Print one result for each whole job, as merge does.")
    private boolean merge;

    @Mixin
    private ResultFlags output = new ResultFlags();

    ResultsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(KafkaSettings settings) throws IOException {
        ResultFilter selection = ResultFilter.of(given());
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster, batch);
                ProgressReporter progress = new ProgressReporter(terminal, "results")) {
            ResultPrinter printer = output.printer(progress.terminal);
            ResultStream results = batches.results(batch).selecting(selection);
            if (merge) {
                ResultMerger merger = MergeCommand.newMerger();
                String shortfall = results.copyTo(merger, !noWait, selection.limit() < Long.MAX_VALUE, progress)
                        .shortfall();
                ResultMerger.Merged merged = merger.finish();
                if (shortfall != null) {
                    merged.shortfalls().add(shortfall);
                }
                return MergeCommand.print(merged, new MergedPrinter(merged.results()), printer, progress.terminal);
            }
            int status = progress.finish(printer, results.copyTo(printer, !noWait, !unordered, progress));
            return printer.total() == 0 && selection.id() != null ? noSuchId(selection.id(), terminal) : status;
        }
    }

    static int noSuchId(String id, Terminal terminal) {
        terminal.report("nothing was found with the id " + UserText.quote(id));
        return ExitStatus.SOME_JOB_NOT_OK;
    }

    @Override
    List<Parameter> parameters() {
        return ResultFilter.PARAMETERS;
    }
}

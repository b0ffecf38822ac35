package io.puzzleq.cli;

import io.puzzleq.ingest.Batches;
import io.puzzleq.jobs.merge.Merger;
import io.puzzleq.jobs.print.MergedPrinter;
import io.puzzleq.jobs.print.ResultPrinter;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.KafkaSettings;
import java.io.IOException;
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
    private OutputFlag output = new OutputFlag();

    ResultsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(KafkaSettings settings) throws IOException {
        try (Cluster cluster = Cluster.connect(settings);
                Batches batches = new Batches(cluster);
                Progress progress = new Progress(terminal, "results")) {
            ResultPrinter printer = output.printer(progress.terminal);
            if (merge) {
                Merger merger = MergeCommand.newMerger();
                String shortfall = batches.results(batch)
                        .copyTo(merger, !noWait, false, progress)
                        .shortfall();
                Merger.Merged merged = merger.finish();
                if (shortfall != null) {
                    merged.shortfalls().add(shortfall);
                }
                return MergeCommand.print(merged, new MergedPrinter(merged.results()), printer, progress.terminal);
            }
            return progress.finish(printer, batches.results(batch).copyTo(printer, !noWait, !unordered, progress));
        }
    }
}

package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.print.JsonLinesPrinter;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.results.JobStream;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Print a batch's jobs in input order, ready to submit again. Here job flags override a job's own fields.",
        footer = "  puzzleq jobs levels-1 --only unproven --time-limit-ms 600000 | puzzleq submit")
public final class JobsCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", description = "The id that submit printed.")
    private String batch = "";

    @Option(names = "--no-wait", description = "With --only, go by the results that exist now.")
    private boolean noWait;

    public JobsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return JobStream.PARAMETERS;
    }

    @Override
    public int run(KafkaSettings settings) throws IOException {
        ResultFilter filter = ResultFilter.of(given());
        if (filter.only() == null) {
            warnIfGiven("--no-wait", "without --only");
        }
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster, batch);
                ProgressReporter progress = new ProgressReporter(terminal, "jobs")) {
            JsonLinesPrinter lines = new JsonLinesPrinter(progress.terminal.out(), terminal.outIsTerminal());
            String shortfall = batches.jobs(batch)
                    .copyTo(lines, filter, readOptions(progress.terminal), !noWait, progress)
                    .shortfall();
            progress.summarize(lines.count(), "job", "");
            if (shortfall != null) {
                terminal.report(shortfall);
                return ExitStatus.SOME_JOB_NOT_OK;
            }
            return lines.count() == 0 && filter.id() != null
                    ? ResultsCommand.noSuchId(filter.id(), terminal)
                    : ExitStatus.OK;
        }
    }
}

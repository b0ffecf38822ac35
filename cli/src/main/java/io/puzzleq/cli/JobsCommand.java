package io.puzzleq.cli;

import io.puzzleq.ingest.Batches;
import io.puzzleq.ingest.JobStream;
import io.puzzleq.ingest.Selection;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.print.JsonLines;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.KafkaSettings;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Print a batch's jobs in input order, ready to submit again. Here job flags override a job's own fields.",
        footer = "  puzzleq jobs levels-1 --only unproven --time-limit-ms 600000 | puzzleq submit")
final class JobsCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", description = "The id that submit printed.")
    private String batch = "";

    @Option(names = "--no-wait", description = "With --only, go by the results that exist now.")
    private boolean noWait;

    JobsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    List<Parameter> parameters() {
        return JobStream.PARAMETERS;
    }

    @Override
    int run(KafkaSettings settings) throws IOException {
        Selection selection = Selection.of(given());
        try (Cluster cluster = Cluster.connect(settings);
                Batches batches = new Batches(cluster, batch);
                Progress progress = new Progress(terminal, "jobs")) {
            JsonLines lines = new JsonLines(progress.terminal.out(), terminal.outIsScreen());
            String shortfall = batches.jobs(batch)
                    .copyTo(lines, selection, readOptions(progress.terminal), !noWait, progress)
                    .shortfall();
            progress.summarize(lines.count(), "job", "");
            if (shortfall != null) {
                terminal.say(shortfall);
                return Exit.SOME_JOB_NOT_OK;
            }
            return lines.count() == 0 && selection.id() != null
                    ? ResultsCommand.noSuchId(selection.id(), terminal)
                    : Exit.OK;
        }
    }
}

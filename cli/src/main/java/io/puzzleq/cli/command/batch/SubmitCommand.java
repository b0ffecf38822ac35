package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.flags.InputFlags;
import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.read.InputFiles;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Publish jobs as a batch, and print its id.",
        footer = "  puzzleq submit --batch levels-1 examples/jobs.jsonl")
public final class SubmitCommand extends SubmittingCommand {
    @Mixin
    private InputFlags input = new InputFlags();

    public SubmitCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return Parameter.join(SubmitOptions.PARAMETERS, ReadOptions.PARAMETERS);
    }

    @Override
    int run(KafkaSettings settings, ProgressReporter progress) throws IOException, InterruptedException {
        try (InputFiles jobs = input.open(terminal, readOptions(progress.terminal))) {
            jobs.readAhead();
            try (ClusterConnection cluster = ClusterConnection.connect(settings);
                    BatchService batches = new BatchService(cluster)) {
                return submit(batches, jobs, jobs.names(), null, progress);
            }
        }
    }
}

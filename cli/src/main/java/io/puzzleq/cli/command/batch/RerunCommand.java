package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.output.ProgressReporter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.RerunInput;
import io.puzzleq.ingest.results.JobStream;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Submit jobs of a batch again as a new batch, and print its id. Here job flags override a job's own fields.",
        footer = "  puzzleq rerun levels-1 --only unproven --time-limit-ms 600000")
public final class RerunCommand extends SubmittingCommand {
    @Parameters(paramLabel = "BATCH", description = "The batch that has the jobs. With --only, its end is awaited.")
    private String earlier = "";

    public RerunCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return Parameter.join(SubmitOptions.PARAMETERS, JobStream.PARAMETERS);
    }

    @Override
    int run(KafkaSettings settings, ProgressReporter progress) throws IOException, InterruptedException {
        ResultFilter filter = ResultFilter.of(given());
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster);
                RerunInput jobs =
                        batches.jobsToRerun(earlier, filter, readOptions(progress.terminal), true, progress)) {
            return submit(batches, jobs.open(), jobs.names(), earlier, progress);
        }
    }
}

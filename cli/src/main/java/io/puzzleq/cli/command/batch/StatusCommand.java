package io.puzzleq.cli.command.batch;

import static java.util.Objects.requireNonNull;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.flags.OutputFlag;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.StatusPrinter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.ingest.status.BatchStatusService;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show one batch, or all of them, newest first.",
            "With --wait, the exit status is 4 if the batch has not ended, 0 if it is done and every result is ok and still stored, and 1 otherwise."
        },
        footer = "  puzzleq status levels-1")
public final class StatusCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", arity = "0..1", description = "The id that submit printed.")
    private @Nullable String batch;

    @Mixin
    private OutputFlag output = new OutputFlag();

    public StatusCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public List<Parameter> parameters() {
        return Parameter.join(List.of(Parameter.of(BatchStatusService.WAIT)), BatchListQuery.PARAMETERS);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException, InterruptedException {
        BatchListQuery query = BatchListQuery.of(given());
        Duration wait = Duration.ofSeconds(requireNonNull(BatchStatusService.WAIT.findIn(given())));
        require(
                batch == null || query.equals(BatchListQuery.ALL),
                "--limit, --before, --state and --search are for the list, with no BATCH");
        require(batch != null || !wasGiven("--wait"), "--wait needs a BATCH");
        OutputFormat format = output.format(terminal, "each batch's state");
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster, batch)) {
            if (batch == null) {
                StatusPrinter.print(batches.list(query), format, terminal);
                batches.forgetOld(); // A deployment may have no HTTP service to do this.
                return ExitStatus.OK;
            }
            BatchStatus status = batches.awaitEnd(batch, wait, () -> false);
            StatusPrinter.print(List.of(status), format, terminal);
            return wasGiven("--wait") ? ExitStatus.of(status) : ExitStatus.OK;
        }
    }
}

package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.flags.OutputFlag;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.StatusPrinter;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.status.BatchStatus;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Cancel a batch: unfinished jobs get cancelled results, and finished ones stay.",
        footer = "  puzzleq cancel levels-1")
public final class CancelCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", description = "The id that submit printed.")
    private String batch = "";

    @Mixin
    private OutputFlag output = new OutputFlag();

    public CancelCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException {
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster, batch)) {
            BatchStatus status = batches.cancel(batch);
            StatusPrinter.print(List.of(status), output.format(terminal, "the batch's state"), terminal);
            if (!status.state().isFinal()
                    && !cluster.hasMembers(cluster.topics().fastGroup())) {
                terminal.report("no worker is running, and only a worker can write the cancelled results");
            }
            return ExitStatus.OK;
        }
    }
}

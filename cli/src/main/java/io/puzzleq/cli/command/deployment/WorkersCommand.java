package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.flags.OutputFlag;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.cli.output.WorkersPrinter;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List the live workers, and the slow jobs that each is running.", footer = "  puzzleq workers")
public final class WorkersCommand extends KafkaCommand {

    @Mixin
    private OutputFlag output = new OutputFlag();

    public WorkersCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException {
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster)) {
            var workers = batches.workers();
            WorkersPrinter.print(workers, output.format(terminal, "each worker's id"), terminal);
            if (workers.isEmpty()) {
                terminal.report(WorkersPrinter.NONE_IS_RUNNING);
            }
            return ExitStatus.OK;
        }
    }
}

package io.puzzleq.cli;

import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.ClusterConnection;
import io.puzzleq.kafka.KafkaSettings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List the live workers, and the slow jobs that each is running.", footer = "  puzzleq workers")
final class WorkersCommand extends KafkaCommand {

    @Mixin
    private OutputFlag output = new OutputFlag();

    WorkersCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(KafkaSettings settings) throws IOException {
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster)) {
            var workers = batches.workers();
            WorkersPrinter.print(workers, output.format(terminal), terminal);
            if (workers.isEmpty()) {
                terminal.report(WorkersPrinter.NONE_IS_RUNNING);
            }
            return ExitStatus.OK;
        }
    }
}

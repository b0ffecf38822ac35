package io.puzzleq.cli.command.batch;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.store.BatchException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Delete batches that have ended. Their results stay on the topic until its retention, and their ids stay refused.",
        footer = "  puzzleq delete levels-1")
public final class DeleteCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", arity = "1..*", description = "The ids that submit printed.")
    private List<String> ids = new ArrayList<>();

    public DeleteCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) {
        int status = ExitStatus.OK;
        try (ClusterConnection cluster = ClusterConnection.connect(settings);
                BatchService batches = new BatchService(cluster)) {
            for (String batch : ids) {
                try {
                    batches.delete(batch);
                    terminal.report("deleted batch " + batch);
                } catch (BatchException refused) {
                    terminal.report(String.valueOf(refused.getMessage()));
                    status = ExitStatus.USAGE;
                }
            }
        }
        return status;
    }
}

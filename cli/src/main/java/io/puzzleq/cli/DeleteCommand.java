package io.puzzleq.cli;

import io.puzzleq.ingest.BatchException;
import io.puzzleq.ingest.Batches;
import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.KafkaSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Delete batches that have ended. Their results stay on the topic until its retention, and their ids stay refused.",
        footer = "  puzzleq delete levels-1")
final class DeleteCommand extends KafkaCommand {
    @Parameters(paramLabel = "BATCH", arity = "1..*", description = "The ids that submit printed.")
    private List<String> ids = new ArrayList<>();

    DeleteCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(KafkaSettings settings) {
        int status = Exit.OK;
        try (Cluster cluster = Cluster.connect(settings);
                Batches batches = new Batches(cluster)) {
            for (String batch : ids) {
                try {
                    batches.removal().delete(batch);
                    terminal.say("deleted batch " + batch);
                } catch (BatchException refused) {
                    terminal.say(String.valueOf(refused.getMessage()));
                    status = Exit.WRONG_CALL;
                }
            }
        }
        return status;
    }
}

package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.command.KafkaCommand;
import io.puzzleq.cli.command.ResourceCloser;
import io.puzzleq.cli.flags.HttpFlags;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.http.IngestServer;
import io.puzzleq.kafka.client.KafkaSettings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Serve the HTTP API and its page, until stopped.", footer = "  puzzleq ingest --port 8080")
public final class IngestCommand extends KafkaCommand {
    @Mixin
    private HttpFlags http = new HttpFlags();

    public IngestCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run(KafkaSettings settings) throws IOException, InterruptedException {
        try (ResourceCloser closer = new ResourceCloser(terminal)) {
            terminal.report("serving at "
                    + closer.open(() -> new IngestServer(settings, http.settings(terminal)))
                            .url());
            Thread.currentThread().join();
            return ExitStatus.OK;
        }
    }
}

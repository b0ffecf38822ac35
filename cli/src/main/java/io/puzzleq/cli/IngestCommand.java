package io.puzzleq.cli;

import io.puzzleq.ingest.http.IngestServer;
import io.puzzleq.kafka.KafkaSettings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Serve the HTTP API and its page, until stopped.", footer = "  puzzleq ingest --port 8080")
final class IngestCommand extends KafkaCommand {
    @Mixin
    private HttpFlags http = new HttpFlags();

    IngestCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(KafkaSettings settings) throws IOException, InterruptedException {
        try (ResourceCloser cleanup = new ResourceCloser(terminal)) {
            terminal.report("serving at "
                    + cleanup.open(() -> new IngestServer(settings, http.settings()))
                            .url());
            Thread.currentThread().join();
            return ExitStatus.OK;
        }
    }
}

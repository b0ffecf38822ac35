package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.broker.EmbeddedBroker;
import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.command.ResourceCloser;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Run a single-node Kafka on loopback, until stopped. Its data survives restarts and power cuts.",
        footer = "  puzzleq broker --port 9092 --data-dir ./puzzleq-data")
public final class BrokerCommand extends BaseCommand {
    @Option(names = "--port", paramLabel = "PORT", description = "Default: 9092. With 0, a free one.")
    private int port = 9092;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Default: .puzzleq/broker in your home folder.")
    private Path dataDir = Path.of(System.getProperty("user.home"), ".puzzleq", "broker");

    @Option(
            names = "--advertise",
            paramLabel = "HOST:PORT",
            description = "The address that clients are told to use, such as a tunnel's. Default: its own.")
    private @Nullable String advertise;

    public BrokerCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run() throws IOException, InterruptedException {
        require(port >= 0 && port <= 65_535, "--port is 0 to 65535");
        require(
                advertise == null
                        || advertise.matches("([\\w.-]+|\\[[\\p{XDigit}:]+]):[1-9]\\d{0,4}")
                                && !advertise.startsWith("0.0.0.0:")
                                && Integer.parseInt(advertise.substring(advertise.lastIndexOf(':') + 1)) <= 65_535,
                "--advertise is an address that clients can reach, as HOST:PORT");
        try (ResourceCloser closer = new ResourceCloser(terminal)) {
            EmbeddedBroker broker = closer.open(() -> new EmbeddedBroker(dataDir, port, advertise, true));
            terminal.report("Kafka is ready at " + broker.bootstrapServers() + ", with its data in " + dataDir);
            Thread.currentThread().join();
            return ExitStatus.OK;
        }
    }
}

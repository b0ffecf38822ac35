package io.puzzleq.cli.command.local;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.local.Coprocess;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        hidden = true,
        description = "Answer the calls of the Python package, on stdin and stdout.",
        footer = "  python -c 'import puzzleq; print(puzzleq.lights_out([[1]]))'")
public final class CoprocessCommand extends BaseCommand {
    public CoprocessCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run() throws IOException, InterruptedException {
        // During a long search nothing reads stdin, so its end would not show that the client has been killed.
        ProcessHandle.current()
                .parent()
                .ifPresent(client ->
                        client.onExit().thenRun(() -> Runtime.getRuntime().halt(ExitStatus.OK)));
        new Coprocess(terminal.in(), terminal.out(), Runtime.getRuntime().availableProcessors()).serve();
        return ExitStatus.OK;
    }
}

package io.puzzleq.cli.command.deployment;

import io.puzzleq.cli.command.BaseCommand;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.ingest.http.OwnerTokens;
import io.puzzleq.ingest.status.Caller;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Make a token for an owner of batches. Its line for PUZZLEQ_TOKENS_FILE goes to stdout, and the token to stderr.",
        footer = "  puzzleq token games >> tokens.txt")
public final class TokenCommand extends BaseCommand {
    @Parameters(paramLabel = "NAME", description = "The owner, such as a team.")
    private String name = "";

    public TokenCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public int run() throws IOException {
        require(
                Caller.OWNER_NAME.matcher(name).matches(),
                "a name is 1 to 64 of A-Z a-z 0-9 _ - and starts with a letter or digit");
        String token = OwnerTokens.newToken();
        terminal.println(name + " " + OwnerTokens.hash(token));
        terminal.err().println("The token of " + name + ", which is shown only now: " + token);
        return ExitStatus.OK;
    }
}

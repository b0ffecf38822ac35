package io.puzzleq.cli.command;

import io.puzzleq.cli.flags.ResultFlags;
import io.puzzleq.cli.flags.ThreadsFlag;
import io.puzzleq.cli.output.Terminal;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that solves its input in this process and prints the results. */
public abstract class SolvingCommand extends JobInputCommand {
    @Mixin
    protected ResultFlags output = new ResultFlags();

    @Mixin
    protected ThreadsFlag threads = new ThreadsFlag();

    protected SolvingCommand(Terminal terminal) {
        super(terminal);
    }

    protected abstract int solve() throws IOException, InterruptedException;

    @Override
    public final int run() throws IOException, InterruptedException {
        output.jobFlagsWithoutEffect().forEach(flag -> warnIfGiven(flag, "beside --output answers"));
        return solve();
    }
}

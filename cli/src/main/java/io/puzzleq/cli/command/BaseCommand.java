package io.puzzleq.cli.command;

import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.jobs.options.Parameter;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The base of every command. It turns an expected failure into a sentence and an exit status. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExample:%n")
public abstract class BaseCommand implements Callable<Integer> {
    public final Terminal terminal;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 100,
            description = "Show this help.")
    private boolean help;

    public BaseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    public abstract int run() throws IOException, InterruptedException;

    /** The command's flags that it shares with HTTP, which are declared outside this module. */
    public List<Parameter> parameters() {
        return List.of();
    }

    public String describeKafkaFailure(Throwable failure) {
        return failure.toString();
    }

    /** After a signal nothing is reported, because shutting down makes other threads fail. */
    @Override
    public final Integer call() {
        try {
            return run();
        } catch (ParameterException e) {
            throw e;
        } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError | LinkageError e) {
            CommandFailure failure = CommandFailure.of(e, this);
            if (!ResourceCloser.isShuttingDown() && failure.message() != null) {
                terminal.report("ERROR", failure.message());
            } else if (!ResourceCloser.isShuttingDown() && failure.status() == ExitStatus.INTERNAL_ERROR) {
                LoggerFactory.getLogger(BaseCommand.class).error("a fault in puzzleq", e);
            }
            return failure.status();
        }
    }

    /** Returns the text of each of the {@link #parameters} that was given, by name. */
    public final Map<String, String> given() {
        Map<String, String> given = new HashMap<>();
        for (Parameter parameter : parameters()) {
            OptionSpec option = spec.commandLine().getParseResult().matchedOption(FlagSyntax.name(parameter.name()));
            if (option != null) {
                given.put(parameter.name(), String.valueOf(option.<Object>getValue()));
            }
        }
        return given;
    }

    public final ReadOptions readOptions(Terminal forNotes) {
        return ReadOptions.of(
                given(), FlagSyntax.INSTANCE, note -> forNotes.report(FlagSyntax.INSTANCE.describe(note)));
    }

    /** Reports each flag of the mixin that was given. The reason completes "does nothing", as in "without --serve". */
    protected final void warnOfIgnoredFlags(Object mixin, String reason) {
        for (OptionSpec option : spec.options()) {
            if (option.userObject() instanceof Field field
                    && field.getDeclaringClass().isInstance(mixin)) {
                warnIfGiven(option.longestName(), reason);
            }
        }
    }

    protected final void warnIfGiven(String flag, String reason) {
        if (wasGiven(flag)) {
            terminal.report(flag + " does nothing " + reason);
        }
    }

    public final boolean wasGiven(String flag) {
        return spec.commandLine().getParseResult().hasMatchedOption(flag);
    }

    public final void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}

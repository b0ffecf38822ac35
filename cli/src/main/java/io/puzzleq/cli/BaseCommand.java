package io.puzzleq.cli;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.solve.JobSolver;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Turns the failures that every command can meet into a sentence and an exit status. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExample:%n")
abstract class BaseCommand implements Callable<Integer> {
    final Terminal terminal;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 100,
            description = "Show this help.")
    private boolean help;

    BaseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    abstract int run() throws IOException, InterruptedException;

    @Override
    public final Integer call() {
        try {
            return run();
        } catch (ParameterException e) {
            throw e;
        } catch (Terminal.OutputClosed e) {
            return Exit.OUTPUT_CLOSED;
        } catch (FileSystemException e) {
            return fail(
                    Exit.WRONG_CALL,
                    e.getFile() + ": "
                            + Objects.requireNonNullElse(
                                    e.getReason(), e.getClass().getSimpleName()));
        } catch (IOException | BadJob | InvalidPathException e) {
            return fail(Exit.WRONG_CALL, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return fail(Exit.OUR_FAULT, JobSolver.problemOf(e).message());
        } catch (InterruptedException | RuntimeException | LinkageError e) {
            if (!Cleanup.isShuttingDown()) {
                e.printStackTrace(terminal.err());
            }
            return Exit.OUR_FAULT;
        }
    }

    /** Says nothing on the way out after a signal, when failures are only its echo. */
    final int fail(int status, String message) {
        if (!Cleanup.isShuttingDown()) {
            terminal.say(message);
        }
        return status;
    }

    /** Names each given flag of a mixin that only counts beside a flag which is absent. */
    final void warnOfIdleFlags(Object mixin, String absent) {
        for (OptionSpec given : spec.commandLine().getParseResult().matchedOptions()) {
            if (given.userObject() instanceof Field field
                    && field.getDeclaringClass().isInstance(mixin)) {
                terminal.say(given.longestName() + " does nothing without " + absent);
            }
        }
    }

    final boolean wasGiven(String flag) {
        return spec.commandLine().getParseResult().hasMatchedOption(flag);
    }

    final void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}

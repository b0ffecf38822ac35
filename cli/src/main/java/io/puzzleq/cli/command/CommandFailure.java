package io.puzzleq.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.cli.flags.FlagSyntax;
import io.puzzleq.cli.output.ExitStatus;
import io.puzzleq.cli.output.Terminal;
import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.NewerFormatException;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.topic.InvalidSettingException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** What a command says when it fails, and its exit status. */
record CommandFailure(int status, @Nullable String message) {
    /** Kafka's exceptions are tested last, so that {@code solve} loads no Kafka class for a mistake in its input. */
    static CommandFailure of(Throwable cause, BaseCommand command) {
        if (cause instanceof Terminal.OutputClosedException) {
            return new CommandFailure(ExitStatus.OUTPUT_CLOSED, null);
        } else if (cause instanceof InputException input) {
            return usageError(input.describe(FlagSyntax.INSTANCE));
        } else if (cause instanceof InvalidJobException job) {
            return usageError(job.error(FlagSyntax.INSTANCE).message());
        } else if (cause instanceof FileSystemException file) {
            return usageError(file.getFile() + ": "
                    + requireNonNullElse(file.getReason(), file.getClass().getSimpleName()));
        } else if (cause instanceof IOException || cause instanceof InvalidPathException) {
            return usageError(cause.getMessage());
        } else if (cause instanceof OutOfMemoryError) {
            return new CommandFailure(
                    ExitStatus.INTERNAL_ERROR, JobSolver.errorOf(cause).message());
        } else if (cause instanceof BatchException || cause instanceof NewerFormatException) {
            return usageError(cause.getMessage());
        } else if (KafkaFailures.rootCause(cause) instanceof InvalidSettingException settings) {
            return usageError(settings.describe(FlagSyntax::name));
        } else if (cause instanceof KafkaException) {
            return new CommandFailure(ExitStatus.KAFKA_UNAVAILABLE, command.describeKafkaFailure(cause));
        }
        return new CommandFailure(ExitStatus.INTERNAL_ERROR, null);
    }

    private static CommandFailure usageError(@Nullable String message) {
        return new CommandFailure(ExitStatus.USAGE, String.valueOf(message));
    }
}

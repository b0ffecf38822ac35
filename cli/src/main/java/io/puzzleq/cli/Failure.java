package io.puzzleq.cli;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.ingest.BatchException;
import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.read.InputException;
import io.puzzleq.jobs.solve.JobSolver;
import io.puzzleq.kafka.BadSettings;
import io.puzzleq.kafka.Failures;
import io.puzzleq.kafka.LaterFormat;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** What a command says when it fails, and its exit status. */
record Failure(int status, @Nullable String message) {
    /** Kafka's classes come last, so that {@code solve} loads none of them for a mistake in its input. */
    static Failure of(Throwable cause, BaseCommand command) {
        if (cause instanceof Terminal.OutputClosed) {
            return new Failure(Exit.OUTPUT_CLOSED, null);
        } else if (cause instanceof InputException input) {
            return wrongCall(input.describe(Flags.WORDING));
        } else if (cause instanceof BadJob job) {
            return wrongCall(job.problem(Flags.WORDING).message());
        } else if (cause instanceof FileSystemException file) {
            return wrongCall(file.getFile() + ": "
                    + requireNonNullElse(file.getReason(), file.getClass().getSimpleName()));
        } else if (cause instanceof IOException || cause instanceof InvalidPathException) {
            return wrongCall(cause.getMessage());
        } else if (cause instanceof OutOfMemoryError) {
            return new Failure(Exit.OUR_FAULT, JobSolver.problemOf(cause).message());
        } else if (cause instanceof BatchException || cause instanceof LaterFormat) {
            return wrongCall(cause.getMessage());
        } else if (Failures.rootCause(cause) instanceof BadSettings settings) {
            return wrongCall(settings.describe(Flags::name));
        } else if (cause instanceof KafkaException) {
            return new Failure(Exit.NO_KAFKA, command.describeKafkaFailure(cause));
        }
        return new Failure(Exit.OUR_FAULT, null);
    }

    private static Failure wrongCall(@Nullable String message) {
        return new Failure(Exit.WRONG_CALL, String.valueOf(message));
    }
}

package io.puzzleq.files.order;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Locale;

/** A temporary file could not be written or read. Neither Kafka nor the client is at fault. */
public final class TemporaryFileException extends IOException {
    private static final long serialVersionUID = 1;

    TemporaryFileException(Path folder, IOException cause) {
        super(
                "can't keep early results in a temporary file in " + folder + " (" + reason(cause)
                        + "); make room there, or choose another folder with JAVA_OPTS=-Djava.io.tmpdir=...",
                cause);
    }

    TemporaryFileException(long maxBytes) {
        super(String.format(
                Locale.ROOT,
                "early results would take temporary files past their limit of %,d bytes; raise --max-temp",
                maxBytes));
    }

    private static String reason(IOException cause) {
        return cause instanceof FileSystemException file
                ? requireNonNullElse(file.getReason(), file.getClass().getSimpleName())
                : String.valueOf(cause.getMessage());
    }
}

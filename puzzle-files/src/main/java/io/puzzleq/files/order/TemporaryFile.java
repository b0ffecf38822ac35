package io.puzzleq.files.order;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Opens files that last only while they are open. On Unix they are unlinked at once, so not even kill -9 leaves one. */
public final class TemporaryFile {
    private TemporaryFile() {}

    public static FileChannel open() throws TemporaryFileException {
        try {
            return FileChannel.open(
                    Files.createTempFile(folder(), "puzzleq-results-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public static TemporaryFileException failure(IOException cause) {
        return cause instanceof TemporaryFileException named ? named : new TemporaryFileException(folder(), cause);
    }

    private static Path folder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}

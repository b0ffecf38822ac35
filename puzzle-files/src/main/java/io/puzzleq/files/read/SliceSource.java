package io.puzzleq.files.read;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the slices of a volume by their names. */
public interface SliceSource {
    SliceSource FILES = new SliceSource() {
        @Override
        public InputStream open(String name) throws IOException {
            return new FileInputStream(name);
        }

        @Override
        public Path pathOf(String name) {
            return Path.of(name);
        }
    };

    InputStream open(String name) throws IOException;

    /** Returns null unless the slice is a file of this machine. Only then may its header name other files. */
    default @Nullable Path pathOf(String name) {
        return null;
    }
}

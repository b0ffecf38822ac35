package io.puzzleq.files.read.array;

import io.puzzleq.files.input.Gzip;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file of arrays or images, and how to read them.
 *
 * @param bytes supports marks, and is past any gzip
 * @param file null for an upload or stdin, whose headers may not name other files
 * @param isPlain whether the file is a regular one that holds exactly these bytes
 */
public record ArrayInput(
        String name, InputStream bytes, @Nullable Path file, boolean isPlain, Role role, ReadOptions options) {
    /** What the file's arrays are taken as. */
    public enum Role {
        BOARDS,
        VOLUMES,
        /** One layer of a volume that has a file for each. */
        SLICE
    }

    /** The caller closes the stream. */
    public static ArrayInput of(String name, InputStream bytes, @Nullable Path file, Role role, ReadOptions options)
            throws IOException {
        InputStream unpacked = Gzip.unpackIfNeeded(bytes);
        boolean isPlain = file != null && Files.isRegularFile(file) && !(unpacked instanceof GZIPInputStream);
        return new ArrayInput(name, new BufferedInputStream(unpacked), file, isPlain, role, options);
    }

    public boolean isLayered() {
        return role == Role.VOLUMES;
    }

    /** The sides of each job in a stack of pages. It also notes if they may have been meant otherwise. */
    public List<Long> sidesOfEach(String array, long pages, long rows, long cols) {
        if (role == Role.BOARDS) {
            options.noteStack(array, pages);
        } else if (isLayered() && pages == 1) {
            options.noteOneLayer(array);
        }
        return isLayered() ? List.of(pages, rows, cols) : List.of(rows, cols);
    }

    /** Returns -1 if it is not known. */
    long length() throws IOException {
        return file != null && isPlain ? Files.size(file) : -1;
    }
}

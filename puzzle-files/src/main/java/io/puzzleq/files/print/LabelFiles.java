package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RegionResultDecoder;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes labels to a folder of .npy files, each named by its job's index. Thread-safe. */
public final class LabelFiles {
    private static final Pattern NAME = Pattern.compile("\\d{6,}\\.npy(\\.part)?");
    private final Path folder;
    private volatile boolean empty = true;

    /**
     * Creates the folder now, so that a bad path is reported before any work is done. It deletes an earlier run's files, which
     * would pass for this run's.
     */
    public LabelFiles(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        List<Path> earlier;
        try (Stream<Path> files = Files.list(folder)) {
            earlier = files.filter(file -> hasLabelFileName(file) && Files.isRegularFile(file))
                    .toList();
        }
        for (Path file : earlier) {
            try (InputStream in = Files.newInputStream(file)) {
                if (!file.toString().endsWith(".part")
                        && !new String(in.readNBytes(NpyWriter.HEADER_BYTES), ISO_8859_1)
                                .contains(NpyWriter.END_OF_DICT)) {
                    throw new InvalidJobException(
                            ErrorCode.BAD_FIELD,
                            file
                                    + " is named like a label file, and would pass for one; delete it, or choose another folder");
                }
            }
        }
        for (Path file : earlier) {
            Files.delete(file);
        }
    }

    public static boolean hasLabelFileName(Path file) {
        return NAME.matcher(String.valueOf(file.getFileName())).matches();
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Does nothing for a result that has no labels. */
    void writeLabelsOf(byte[] result) throws IOException {
        CellLabels labels = RegionResultDecoder.labels(result);
        if (labels != null) {
            String index = ParsedResult.parse(result).get("index");
            if (!index.matches("\\d{1,18}")) {
                throw new IOException("a result with labels has no index to name its file by");
            }
            write(Long.parseLong(index), labels);
        }
    }

    /** The file appears only once it is complete. */
    public void write(long index, CellLabels labels) throws IOException {
        Path file = folder.resolve(String.format(Locale.ROOT, "%06d.npy", index));
        Path temporary = file.resolveSibling(file.getFileName() + ".part");
        try {
            try (OutputStream out = Files.newOutputStream(temporary)) {
                NpyWriter.write(labels, out);
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            empty = false;
        } catch (UncheckedIOException e) {
            throw new IOException(file + ": " + requireNonNull(e.getCause()).getMessage(), e);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}

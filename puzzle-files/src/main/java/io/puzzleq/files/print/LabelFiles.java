package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RegionResultDecoder;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;

/** Writes labels to a folder of .npy files, each named by its job's index. Thread-safe. */
public final class LabelFiles {
    private static final int BUFFERED_LABELS = 1 << 16;

    /** NumPy starts an array's data at a multiple of this. */
    private static final int ALIGNMENT = 64;

    private final Path folder;
    private volatile boolean empty = true;

    /** Creates the folder now, so that a bad path is reported before any work is done. */
    public LabelFiles(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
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
                out.write(header(labels.size()));
                ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES
                                * Math.min(BUFFERED_LABELS, labels.size().cells()))
                        .order(ByteOrder.LITTLE_ENDIAN);
                labels.source().accept(block -> copy(block, bytes, out));
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            empty = false;
        } catch (UncheckedIOException e) {
            throw new IOException(file + ": " + requireNonNull(e.getCause()).getMessage(), e);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void copy(IntBuffer labels, ByteBuffer bytes, OutputStream out) {
        for (int at = labels.position(); at < labels.limit(); at += BUFFERED_LABELS) {
            int count = Math.min(BUFFERED_LABELS, labels.limit() - at);
            bytes.asIntBuffer().put(0, labels, at, count);
            try {
                out.write(bytes.array(), 0, Integer.BYTES * count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The header is the magic string, version 1.0, the length of the rest in two bytes, and a Python dict. */
    private static byte[] header(Size size) {
        String start = "\u0093NUMPY\1\0";
        String dict = "{'descr': '<i4', 'fortran_order': False, 'shape': ("
                + size.toString().replace("x", ", ") + "), }";
        int length = 2 * ALIGNMENT - start.length() - Short.BYTES;
        return (start + (char) length + '\0' + dict + " ".repeat(length - dict.length() - 1) + '\n')
                .getBytes(ISO_8859_1);
    }
}

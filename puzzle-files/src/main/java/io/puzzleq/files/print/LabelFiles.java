package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RegionResultDecoder;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes labels to a folder of .npy files, each named by its job's index. Thread-safe. */
public final class LabelFiles {
    private static final int BUFFERED_LABELS = 1 << 16;

    /** NumPy starts an array's data at a multiple of this. */
    private static final int ALIGNMENT = 64;

    private static final Pattern NAME = Pattern.compile("\\d{6,}\\.npy(\\.part)?");
    /** NumPy pads a header with spaces alone. Ours has a tab too, by which a later run knows the files that it may delete. */
    static final String END_OF_DICT = "}\t";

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
                        && !new String(in.readNBytes(2 * ALIGNMENT), ISO_8859_1).contains(END_OF_DICT)) {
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
                int itemBytes = labels.fitInInts() ? Integer.BYTES : Long.BYTES;
                out.write(header(labels.size(), itemBytes));
                ByteBuffer bytes = ByteBuffer.allocate(itemBytes
                                * (int) Math.min(BUFFERED_LABELS, labels.size().totalCells()))
                        .order(ByteOrder.LITTLE_ENDIAN);
                labels.source().accept(block -> copy(block, itemBytes, bytes, out));
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            empty = false;
        } catch (UncheckedIOException e) {
            throw new IOException(file + ": " + requireNonNull(e.getCause()).getMessage(), e);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void copy(LongBuffer labels, int itemBytes, ByteBuffer bytes, OutputStream out) {
        for (int at = labels.position(); at < labels.limit(); at += BUFFERED_LABELS) {
            int count = Math.min(BUFFERED_LABELS, labels.limit() - at);
            if (itemBytes == Long.BYTES) {
                bytes.asLongBuffer().put(0, labels, at, count);
            } else {
                for (int i = 0; i < count; i++) {
                    bytes.putInt(Integer.BYTES * i, (int) labels.get(at + i));
                }
            }
            try {
                out.write(bytes.array(), 0, itemBytes * count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The header is the magic string, version 1.0, the length of the rest in two bytes, and a Python dict. */
    private static byte[] header(Size size, int itemBytes) {
        String start = "\u0093NUMPY\1\0";
        String dict = "{'descr': '<i" + itemBytes + "', 'fortran_order': False, 'shape': ("
                + size.toString().replace("x", ", ") + "), " + END_OF_DICT;
        int length = 2 * ALIGNMENT - start.length() - Short.BYTES;
        return (start + (char) length + '\0' + dict + " ".repeat(length - dict.length() - 1) + '\n')
                .getBytes(ISO_8859_1);
    }
}

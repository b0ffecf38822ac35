package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.CellLabels;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** Writes labels in NumPy's .npy format. */
public final class NpyWriter {
    /** NumPy starts an array's data at a multiple of 64. */
    static final int HEADER_BYTES = 128;

    /** NumPy pads a header with spaces alone. Ours has a tab too, by which a later run knows the files that it may delete. */
    static final String END_OF_DICT = "}\t";

    private static final int BUFFERED_LABELS = 1 << 16;

    private NpyWriter() {}

    /** A failure after the header is an {@link UncheckedIOException}. */
    public static void write(CellLabels labels, OutputStream out) throws IOException {
        int itemBytes = labels.fitInInts() ? Integer.BYTES : Long.BYTES;
        out.write(header(labels.size(), itemBytes));
        ByteBuffer bytes = ByteBuffer.allocate(itemBytes
                        * (int) Math.min(BUFFERED_LABELS, labels.size().totalCells()))
                .order(ByteOrder.LITTLE_ENDIAN);
        labels.source().accept(block -> {
            for (int at = block.position(); at < block.limit(); at += BUFFERED_LABELS) {
                int count = Math.min(BUFFERED_LABELS, block.limit() - at);
                copy(block, at, count, itemBytes, bytes);
                try {
                    out.write(bytes.array(), 0, itemBytes * count);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }

    private static void copy(Buffer labels, int at, int count, int itemBytes, ByteBuffer into) {
        if (labels instanceof IntBuffer ints) {
            into.asIntBuffer().put(0, ints, at, count);
        } else if (itemBytes == Long.BYTES) {
            into.asLongBuffer().put(0, (LongBuffer) labels, at, count);
        } else {
            for (int i = 0; i < count; i++) {
                into.putInt(Integer.BYTES * i, (int) ((LongBuffer) labels).get(at + i));
            }
        }
    }

    /** The header is the magic string, version 1.0, the length of the rest in two bytes, and a Python dict. */
    private static byte[] header(Size size, int itemBytes) {
        String start = "\u0093NUMPY\1\0";
        String dict = "{'descr': '<i" + itemBytes + "', 'fortran_order': False, 'shape': ("
                + size.toString().replace("x", ", ") + "), " + END_OF_DICT;
        int length = HEADER_BYTES - start.length() - Short.BYTES;
        return (start + (char) length + '\0' + dict + " ".repeat(length - dict.length() - 1) + '\n')
                .getBytes(ISO_8859_1);
    }
}

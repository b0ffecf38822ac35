package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.JsonSupport.ascii;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.JobIdentity;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Volume;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes the JSON of jobs and results, one value at a time. It uses no JSON generator, which takes longer than solving a
 * small board; see JsonBenchmark. The bytes must never change, because a batch's hash covers those of its jobs. Not
 * thread-safe.
 */
final class JsonBuffer {
    private static final int INITIAL_BYTES = 8192;
    private static final int MAX_NUMBER_BYTES = 20;
    private static final byte[] ID = ascii(",'id':");
    private static final byte[] META = ascii(",'meta':");
    private static final byte[] LAYERS = ascii(",'layers':");
    private static final byte[] ROWS = ascii(",'rows':");
    private static final byte[] COLS = ascii(",'cols':");
    private static final byte[] BITS = ascii(",'bits':'");
    private static final List<byte[]> KINDS =
            Kinds.ALL.stream().map(kind -> ascii(",'kind':'" + kind + "'")).toList();

    private byte[] bytes = new byte[INITIAL_BYTES];
    private int at;

    /** Returns what the content puts into this buffer. */
    byte[] write(Consumer<JsonBuffer> content) {
        at = 0;
        try {
            content.accept(this);
            return Arrays.copyOf(bytes, at);
        } finally {
            bytes = bytes.length > INITIAL_BYTES ? new byte[INITIAL_BYTES] : bytes;
        }
    }

    /** Puts text that starts with a comma, and leaves the comma out before an object's first member. */
    void putMember(byte[] text) {
        int skipped = bytes[at - 1] == '{' ? 1 : 0;
        ensureCapacity(text.length);
        System.arraycopy(text, skipped, bytes, at, text.length - skipped);
        at += text.length - skipped;
    }

    void putName(String name) {
        putCommaUnlessAfter('{');
        putString(name);
        put(':');
    }

    void putCommaUnlessAfter(char opening) {
        if (bytes[at - 1] != opening) {
            put(',');
        }
    }

    /** Puts the id, meta and kind, as far as there are any. */
    void putIdentity(JobIdentity identity) {
        JobId id = identity.id();
        if (id != null) {
            putMember(ID);
            if (id.form() == JobId.Form.INTEGER) {
                put(id.text());
            } else {
                putString(id.text());
            }
        }
        if (identity.meta() != null) {
            putMember(META);
            put(identity.meta());
        }
        if (identity.kind() != null) {
            putMember(KINDS.get(Kinds.ALL.indexOf(identity.kind())));
        }
    }

    void putString(String text) {
        ensureCapacity(text.length() + 2);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                put(JsonSupport.quoted(text));
                return;
            }
            bytes[at + 1 + i] = (byte) c;
        }
        bytes[at] = '"';
        at += text.length() + 2;
        bytes[at - 1] = '"';
    }

    void putNumber(long value) {
        ensureCapacity(MAX_NUMBER_BYTES);
        at = NumberOutput.outputLong(value, bytes, at);
    }

    /** Cells that are not all zeros and ones are written as rows, even if packing is asked for. */
    void putCells(Cells cells, boolean packed) {
        Grid grid = cells.bits();
        if (grid != null) {
            putGrid(grid, packed);
        } else if (cells.hasLayers()) {
            putVolume(cells.layers(), packed);
        } else {
            put(cells.toJson());
        }
    }

    void putGrid(Grid grid, boolean packed) {
        if (packed) {
            put('{');
            putPackedMembers(grid.rows(), grid.cols(), grid.toPacked());
            return;
        }
        int rows = grid.rows();
        int cols = grid.cols();
        ensureCapacity(1 + rows * (cols + 3));
        bytes[at++] = '[';
        for (int row = 0; row < rows; row++) {
            bytes[at] = '"';
            grid.copyRow(row, bytes, at + 1);
            at += cols + 3;
            bytes[at - 2] = '"';
            bytes[at - 1] = ',';
        }
        bytes[at - 1] = ']';
    }

    private void putVolume(Volume volume, boolean packed) {
        if (packed) {
            put('{');
            putMember(LAYERS);
            putNumber(volume.layers());
            putPackedMembers(volume.rows(), volume.cols(), volume.toPacked());
            return;
        }
        put('[');
        for (int layer = 0; layer < volume.layers(); layer++) {
            putCommaUnlessAfter('[');
            putGrid(volume.layer(layer), false);
        }
        put(']');
    }

    private void putPackedMembers(int rows, int cols, byte[] bits) {
        putMember(ROWS);
        putNumber(rows);
        put(COLS);
        putNumber(cols);
        put(BITS);
        put(Base64.getEncoder().encode(bits));
        put('"');
        put('}');
    }

    /** Puts numbers in reading order as an array of rows, or of layers if the size has them. */
    void putTable(int[] numbers, Size size) {
        int length = 2 * (size.totalRows() + size.layers()) + MAX_NUMBER_BYTES;
        for (int number : numbers) {
            length += number < 0 ? 12 : 2;
            for (int rest = number; rest >= 10; rest /= 10) {
                length++;
            }
        }
        ensureCapacity(length);
        if (!size.hasLayers()) {
            putNumberRows(numbers, 0, numbers.length, size.cols());
            return;
        }
        bytes[at++] = '[';
        for (int start = 0, cells = size.rows() * size.cols(); start < numbers.length; start += cells) {
            putNumberRows(numbers, start, start + cells, size.cols());
            bytes[at++] = ',';
        }
        bytes[at - 1] = ']';
    }

    private void putNumberRows(int[] numbers, int from, int to, int cols) {
        bytes[at++] = '[';
        for (int start = from; start < to; start += cols) {
            bytes[at++] = '[';
            for (int i = start; i < start + cols; i++) {
                at = NumberOutput.outputInt(numbers[i], bytes, at);
                bytes[at++] = ',';
            }
            bytes[at - 1] = ']';
            bytes[at++] = ',';
        }
        bytes[at - 1] = ']';
    }

    void put(String json) {
        put(json.getBytes(UTF_8));
    }

    void put(byte[] json) {
        ensureCapacity(json.length);
        System.arraycopy(json, 0, bytes, at, json.length);
        at += json.length;
    }

    void put(char symbol) {
        ensureCapacity(1);
        bytes[at++] = (byte) symbol;
    }

    private void ensureCapacity(int more) {
        if (at + more > bytes.length) {
            grow(more);
        }
    }

    /** A large value reserves all its space at once, so only a run of small ones needs room to spare. */
    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, at + more + INITIAL_BYTES + (more < INITIAL_BYTES ? at / 2 : 0));
    }
}

package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.JsonSupport.ascii;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * A fast path for the most common job: one with no options, written exactly as {@link JobEncoder} writes it, packed or
 * as rows. Starting a JSON parser takes several times as long as solving such a job; see JsonBenchmark. The scanner
 * never rejects a job. It leaves any other text, valid or not, to the parser.
 */
final class PlainJobScanner {
    /** A grid within either of these two bounds is under every job limit, so the scanner need not check those. */
    private static final int MAX_BYTES_OF_ROWS = 4096;

    private static final int MAX_SIDE_DIGITS = 4;

    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final byte[] ID = ascii("'id':");
    private static final byte[] ROWS = ascii("{'rows':");
    private static final byte[] COLS = ascii(",'cols':");
    private static final byte[] BITS = ascii(",'bits':'");
    private static final byte[] END = ascii("'}}");

    private static final byte[][] UP_TO_GRID = Kinds.ALL.stream()
            .map(kind -> ascii("'kind':'" + kind + "','grid':"))
            .toArray(byte[][]::new);

    private final byte[] bytes;
    private final int end;
    private int at;

    private PlainJobScanner(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.end = end;
        at = start;
    }

    static @Nullable Job scan(byte[] bytes, int start, int end, ReadOptions options) {
        return new PlainJobScanner(bytes, start, end).job(options);
    }

    private @Nullable Job job(ReadOptions options) {
        if (!skip('{')) {
            return null;
        }
        JobId id = null;
        if (skip(ID)) {
            id = id();
            if (id == null || !skip(',')) {
                return null;
            }
        }
        for (int kind = 0; kind < UP_TO_GRID.length; kind++) {
            if (skip(UP_TO_GRID[kind])) {
                if (Kinds.ALL.get(kind).hasLayers()) {
                    return null;
                }
                Grid grid = end - at <= MAX_BYTES_OF_ROWS && skip('[') ? rowsOfDigits() : skip(ROWS) ? packed() : null;
                try {
                    // A single row is left to the parser, which notes that it may be a flat board.
                    return grid == null || grid.rows() == 1 ? null : options.job(id, Kinds.ALL.get(kind), grid);
                } catch (InvalidJobException leftToTheParser) {
                    return null;
                }
            }
        }
        return null;
    }

    private @Nullable JobId id() {
        boolean quoted = skip('"');
        int start = at;
        while (at < end && (quoted ? bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\' : isDigit())) {
            at++;
        }
        int length = at - start;
        boolean valid = quoted ? skip('"') : length == 1 || length > 1 && bytes[start] != '0';
        return valid && length <= JobLimits.MAX_ID_CHARACTERS
                ? new JobId(new String(bytes, start, length, US_ASCII), quoted ? JobId.Form.STRING : JobId.Form.INTEGER)
                : null;
    }

    private @Nullable Grid rowsOfDigits() {
        int cols = 0;
        while (at + 1 + cols < end && bytes[at + 1 + cols] != '"') {
            cols++;
        }
        // Each row is two quotes, its digits, and a comma or the closing bracket. The job's closing brace comes last.
        int stride = cols + 3;
        int rows = (end - 1 - at) / stride;
        if (cols == 0 || rows == 0 || at + rows * stride != end - 1 || bytes[end - 1] != '}') {
            return null;
        }
        int rowBytes = (cols + 7) / 8;
        byte[] packed = new byte[rows * rowBytes];
        long mismatches = 0;
        for (int row = 0, next = 0; row < rows; row++, at += stride) {
            mismatches |=
                    bytes[at] ^ '"' | bytes[at + cols + 1] ^ '"' | bytes[at + cols + 2] ^ (row < rows - 1 ? ',' : ']');
            for (int col = 0; col < cols; col += 8) {
                // Loads the eight bytes that end with these digits. The field's name comes before them, so eight bytes
                // always exist.
                int count = Math.min(8, cols - col);
                long digits =
                        ((long) BIG_ENDIAN.get(bytes, at + col + count - 7) ^ 0x3030_3030_3030_3030L) << 64 - 8 * count;
                mismatches |= digits & ~0x0101_0101_0101_0101L;
                // The multiplication gathers each byte's low bit.
                packed[next++] = (byte) (digits * 0x0102_0408_1020_4080L >>> 56);
            }
        }
        return mismatches == 0 ? Grid.fromPacked(rows, cols, packed) : null;
    }

    private @Nullable Grid packed() {
        int rows = side();
        int cols = skip(COLS) ? side() : 0;
        if (rows == 0 || cols == 0 || !skip(BITS)) {
            return null;
        }
        int start = at;
        at = end - END.length;
        if (at < start || !skip(END)) {
            return null;
        }
        try {
            byte[] bits = Base64.getDecoder()
                    .decode(ByteBuffer.wrap(bytes, start, end - END.length - start))
                    .array();
            return bits.length == rows * ((cols + 7) / 8) ? Grid.fromPacked(rows, cols, bits) : null;
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    /** Returns 0 unless a small positive integer is next. */
    private int side() {
        int value = 0;
        for (int digits = 0;
                digits < MAX_SIDE_DIGITS && at < end && isDigit() && (value > 0 || bytes[at] != '0');
                digits++) {
            value = 10 * value + bytes[at++] - '0';
        }
        return value;
    }

    private boolean isDigit() {
        return bytes[at] >= '0' && bytes[at] <= '9';
    }

    private boolean skip(char symbol) {
        boolean found = at < end && bytes[at] == symbol;
        at += found ? 1 : 0;
        return found;
    }

    private boolean skip(byte[] text) {
        boolean found = end - at >= text.length && Arrays.equals(bytes, at, at + text.length, text, 0, text.length);
        at += found ? text.length : 0;
        return found;
    }
}

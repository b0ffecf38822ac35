package io.puzzleq.solver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.solver.internal.BitMatrix;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable rectangle of cells that are 0 or 1, held at one bit a cell. */
public final class Grid {
    /** The most rows, and the most columns, that a grid can have. */
    public static final int MAX_SIDE = 1_000_000;

    /** The most cells that a grid can have. */
    public static final int MAX_CELLS = 100_000_000;

    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    final BitMatrix bits;

    Grid(BitMatrix bits) {
        this.bits = bits;
    }

    /** Gives the value of each cell to {@link Grid#from}. */
    @FunctionalInterface
    public interface Cells {
        /** Whether the cell is 1. */
        boolean isSet(int row, int col);
    }

    /**
     * Reads rows such as {@code "0110"}.
     *
     * @throws IllegalArgumentException if the rows differ in length, hold other symbols or break a size limit
     */
    public static Grid parse(String... rows) {
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length() != rows[0].length() || !rows[row].chars().allMatch(c -> c == '0' || c == '1')) {
                throw new IllegalArgumentException("row " + row + " is not " + rows[0].length() + " zeros and ones");
            }
        }
        return from(rows.length, rows.length == 0 ? 0 : rows[0].length(), (row, col) -> rows[row].charAt(col) == '1');
    }

    /**
     * Asks for each cell once, in reading order.
     *
     * @throws IllegalArgumentException if the shape breaks a size limit
     */
    public static Grid from(int rows, int cols, Cells cells) {
        checkShape(rows, cols);
        return fill(rows, cols, cells);
    }

    static Grid fill(int rows, int cols, Cells cells) {
        BitMatrix bits = BitMatrix.blank(rows, cols);
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                bits.words()[row * bits.stride() + (col >>> 6)] |= (cells.isSet(row, col) ? 1L : 0L) << col;
            }
        }
        return new Grid(bits);
    }

    /**
     * Reads the layout of {@code numpy.packbits(a, axis=1)}: row after row, the first cell in a byte's highest bit,
     * each row padded to whole bytes. The padding is ignored.
     *
     * @throws IllegalArgumentException if the length is not that of the shape, or the shape breaks a size limit
     */
    public static Grid fromPacked(int rows, int cols, byte[] packed) {
        checkShape(rows, cols);
        int rowBytes = (cols + 7) / 8;
        if (packed.length != rows * rowBytes) {
            throw new IllegalArgumentException(
                    rows + "x" + cols + " cells pack into " + rows * rowBytes + " bytes, not " + packed.length);
        }
        return unpack(rows, cols, packed);
    }

    static Grid unpack(int rows, int cols, byte[] packed) {
        int rowBytes = (cols + 7) / 8;
        BitMatrix bits = BitMatrix.blank(rows, cols);
        long[] words = bits.words();
        if (bits.stride() == 1) {
            // Entering an inner loop would cost a small board more than the work in it.
            for (int row = 0; row < rows; row++) {
                words[row] = Long.reverse(eightBytes(packed, row * rowBytes));
            }
        } else {
            for (int row = 0, next = 0; row < rows; row++) {
                for (int word = 0; word < bits.stride(); word++) {
                    words[next++] = Long.reverse(eightBytes(packed, row * rowBytes + word * 8));
                }
            }
        }
        // Reading a row's last word also read the start of the next row.
        bits.cleanPadding();
        return new Grid(bits);
    }

    private static long eightBytes(byte[] bytes, int at) {
        if (at + 8 <= bytes.length) {
            return (long) BIG_ENDIAN.get(bytes, at);
        }
        if (bytes.length >= 8) {
            return (long) BIG_ENDIAN.get(bytes, bytes.length - 8) << 8 * (at + 8 - bytes.length);
        }
        long value = 0;
        for (int i = at; i < bytes.length; i++) {
            value |= (bytes[i] & 0xFFL) << (56 - 8 * (i - at));
        }
        return value;
    }

    static void checkShape(int rows, int cols) {
        if (rows < 1 || cols < 1 || rows > MAX_SIDE || cols > MAX_SIDE || (long) rows * cols > MAX_CELLS) {
            throw new IllegalArgumentException("a grid has 1 to " + MAX_SIDE + " cells on a side and at most "
                    + MAX_CELLS + " in all, not " + rows + "x" + cols);
        }
    }

    /** The number of rows. */
    public int rows() {
        return bits.rows();
    }

    /** The number of columns. */
    public int cols() {
        return bits.cols();
    }

    /** Whether the cell is 1. */
    public boolean get(int row, int col) {
        return bits.get(Objects.checkIndex(row, rows()), Objects.checkIndex(col, cols()));
    }

    /** The number of cells that are 1. */
    public int count() {
        return bits.count();
    }

    /**
     * The cells in which two grids differ.
     *
     * @throws IllegalArgumentException if the shapes differ
     */
    public Grid xor(Grid other) {
        if (rows() != other.rows() || cols() != other.cols()) {
            throw new IllegalArgumentException(
                    "the grids are " + rows() + "x" + cols() + " and " + other.rows() + "x" + other.cols());
        }
        return new Grid(bits.copy().xorWith(other.bits));
    }

    /** The cells in the layout that {@link #fromPacked} reads, padded with zeros. */
    public byte[] toPacked() {
        int rowBytes = (cols() + 7) / 8;
        byte[] packed = new byte[rows() * rowBytes];
        for (int row = 0, next = 0; row < rows(); row++) {
            for (int word = 0; word < bits.stride(); word++) {
                long value = Long.reverse(bits.words()[next++]);
                int at = row * rowBytes + word * 8;
                if (at + 8 <= packed.length) {
                    // Bytes that spill into the next row are overwritten when that row is written.
                    BIG_ENDIAN.set(packed, at, value);
                } else {
                    for (int i = at; i < packed.length; i++) {
                        packed[i] = (byte) (value >>> (56 - 8 * (i - at)));
                    }
                }
            }
        }
        return packed;
    }

    /** Writes one row as the ASCII digits {@code 0} and {@code 1}, from {@code offset} on. */
    public void copyRow(int row, byte[] digits, int offset) {
        int start = Objects.checkIndex(row, rows()) * bits.stride();
        int cols = cols();
        int col = 0;
        for (; col + 8 <= cols; col += 8) {
            // The product holds eight copies of the byte, each shifted one bit further. So each of the eight cells
            // becomes
            // the top bit of one byte.
            long eight = (bits.words()[start + (col >>> 6)] >>> col & 0xFF) * 0x8040_2010_0804_0201L;
            BIG_ENDIAN.set(digits, offset + col, eight >>> 7 & 0x0101_0101_0101_0101L | 0x3030_3030_3030_3030L);
        }
        for (; col < cols; col++) {
            digits[offset + col] = (byte) ('0' + (bits.words()[start + (col >>> 6)] >>> col & 1));
        }
    }

    @Override
    @SuppressWarnings("exports") // a user of this module must not need JSpecify
    public boolean equals(@Nullable Object other) {
        return other instanceof Grid grid && cols() == grid.cols() && Arrays.equals(bits.words(), grid.bits.words());
    }

    @Override
    public int hashCode() {
        return 31 * cols() + Arrays.hashCode(bits.words());
    }

    /** The rows as zeros and ones, with a line feed between them. */
    @Override
    public String toString() {
        byte[] text = new byte[rows() * (cols() + 1) - 1];
        Arrays.fill(text, (byte) '\n');
        for (int row = 0; row < rows(); row++) {
            copyRow(row, text, row * (cols() + 1));
        }
        return new String(text, US_ASCII);
    }
}

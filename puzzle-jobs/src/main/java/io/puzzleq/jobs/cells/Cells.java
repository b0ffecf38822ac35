package io.puzzleq.jobs.cells;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Volume;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle of digits, which may have holes. If it has only zeros and ones it is stored as a {@link Grid}, at any
 * size. For a kind with layers it is stored as a {@link Volume}, and then only {@link #size} and {@link #layers}
 * describe it.
 */
public final class Cells {
    public static final byte HOLE = -1;
    public static final char HOLE_SYMBOL = '_';

    private static final Pattern FLAG_SYNTAX = Pattern.compile("[0-9_][0-9_|/\\n]*+");
    private static final byte[] NO_DIGITS = {};

    private final @Nullable Grid bits;
    private final @Nullable Volume volume;
    private final int cols;
    private final byte[] digits;

    private Cells(@Nullable Grid bits, @Nullable Volume volume, int cols, byte[] digits) {
        this.volume = volume;
        this.bits = bits;
        this.cols = cols;
        this.digits = digits;
    }

    public static Cells of(Grid bits) {
        return new Cells(bits, null, bits.cols(), NO_DIGITS);
    }

    public static Cells of(Volume volume) {
        return new Cells(null, volume, volume.cols(), NO_DIGITS);
    }

    /** The digits are in reading order. The array is not copied, so the caller must not change it. */
    public static Cells of(int cols, byte[] digits) {
        for (byte digit : digits) {
            if (digit >>> 1 != 0) {
                return new Cells(null, null, cols, digits);
            }
        }
        return of(Grid.from(digits.length / cols, cols, (row, col) -> digits[row * cols + col] == 1));
    }

    /** Parses a flag's value: digits and holes, with | or / between rows. Returns null for any other text. */
    public static @Nullable Cells parse(String text) {
        String[] rows = text.strip().split("[|/\\n]");
        if (!FLAG_SYNTAX.matcher(text.strip()).matches()
                || Stream.of(rows).anyMatch(row -> row.length() != rows[0].length())) {
            return null;
        }
        byte[] digits = String.join("", rows).getBytes(US_ASCII);
        for (int i = 0; i < digits.length; i++) {
            digits[i] = digits[i] == HOLE_SYMBOL ? HOLE : (byte) (digits[i] - '0');
        }
        return of(rows[0].length(), digits);
    }

    public boolean hasLayers() {
        return volume != null;
    }

    /** Returns the cells, which must be zeros and ones, as a volume. A grid becomes one layer. */
    public Volume layers() {
        return volume != null ? volume : Volume.of(requireNonNull(bits));
    }

    /** Returns null if there are layers, holes, or digits above 1. */
    public @Nullable Grid bits() {
        return bits;
    }

    public int rows() {
        return bits == null ? digits.length / cols : bits.rows();
    }

    public int cols() {
        return cols;
    }

    public Size size() {
        return volume == null ? new Size(rows(), cols) : new Size(volume.layers(), volume.rows(), cols);
    }

    public int get(int row, int col) {
        return bits == null ? digits[row * cols + col] : bits.get(row, col) ? 1 : 0;
    }

    /** Returns a copy of the digits, in reading order. */
    public byte[] digits() {
        if (bits == null) {
            return digits.clone();
        }
        byte[] all = new byte[rows() * cols];
        for (int row = 0; row < bits.rows(); row++) {
            bits.copyRow(row, all, row * cols);
        }
        for (int i = 0; i < all.length; i++) {
            all[i] -= '0';
        }
        return all;
    }

    /** Returns the sum of the digits. */
    public int sum() {
        return bits == null
                ? IntStream.range(0, digits.length)
                        .map(i -> Math.max(0, digits[i]))
                        .sum()
                : bits.count();
    }

    /** Compares two grids of the same size as strings of digits. */
    public boolean sortsBefore(Cells other) {
        return (bits == null || other.bits == null
                        ? Arrays.compare(digits(), other.digits())
                        : Arrays.compareUnsigned(bits.toPacked(), other.bits.toPacked()))
                < 0;
    }

    /** Returns a JSON array of row strings. */
    public String toJson() {
        StringBuilder json = new StringBuilder("[\"");
        byte[] all = digits();
        for (int i = 0; i < all.length; i++) {
            json.append(i > 0 && i % cols == 0 ? "\",\"" : "")
                    .append(all[i] == HOLE ? HOLE_SYMBOL : (char) ('0' + all[i]));
        }
        return json.append("\"]").toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cells cells
                && cols == cells.cols
                && Objects.equals(bits, cells.bits)
                && Objects.equals(volume, cells.volume)
                && Arrays.equals(digits, cells.digits);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hash(bits, volume) + Arrays.hashCode(digits);
    }
}

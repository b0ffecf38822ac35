package io.puzzleq.files.read.array;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.options.ReadOptions;
import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * The cells of a .npy array or an image, at a bit each. Without a threshold they are zero and one other value: the
 * first that occurs. A board of zeros and ones is always sound.
 */
final class Mask {
    private static final ParameterHint THRESHOLD = ReadOptions.THRESHOLD.hint("to take what is above some value as 1");

    private final boolean hasThreshold;
    private final double threshold;
    private final Bits ones = new Bits();

    /** The cells with the other value, where that isn't 1. */
    private final Bits marks = new Bits();

    private final BitSet strangers = new BitSet();
    private double other;
    private double firstStranger;

    /** Where a board's first cell is, and how far it is from a cell to the next along each axis. */
    record Layout(int start, int layerStep, int rowStep, int colStep) {
        static Layout inReadingOrder(Size size) {
            return new Layout(0, size.rows() * size.cols(), size.cols(), 1);
        }

        /** Rows count on through the layers. */
        int startOfRow(int row, Size size) {
            return start + row / size.rows() * layerStep + row % size.rows() * rowStep;
        }
    }

    Mask(ReadOptions options) {
        Double given = options.find(ReadOptions.THRESHOLD);
        hasThreshold = given != null;
        threshold = given == null ? 0 : given + 0.0; // never -0, whose sign would count
    }

    void clear() {
        ones.clear();
        marks.clear();
        strangers.clear();
    }

    /** Usual values take no branch, which on noise would go wrong half the time. */
    void set(int at, double[] values, int count) {
        for (int from = 0; from < count; from += Long.SIZE) {
            long bits = 0;
            for (int i = from, end = Math.min(count, from + Long.SIZE); i < end; i++) {
                double value = values[i];
                if (hasThreshold ? !Double.isFinite(value) : value != 0 & value != other) {
                    setUnusual(at + i, value);
                } else {
                    long raw = Double.doubleToRawLongBits(hasThreshold ? threshold - value : value);
                    bits |= (hasThreshold ? raw : -(raw & Long.MAX_VALUE)) >>> 63 << i;
                }
            }
            (hasThreshold || other == 1 ? ones : marks).set(at + from, bits);
        }
    }

    /** Takes bytes eight at a time for as long as they are 0 or 1, and returns how many it took. */
    int setZerosAndOnes(int at, ByteBuffer littleEndian) {
        int taken = 0;
        for (int start = littleEndian.position();
                !hasThreshold && taken + Long.BYTES <= littleEndian.remaining();
                taken += Long.BYTES) {
            long eight = littleEndian.getLong(start + taken);
            if ((eight & ~0x0101_0101_0101_0101L) != 0) {
                break;
            }
            ones.set(at + taken, eight * 0x0102_0408_1020_4080L >>> 56); // gathers each byte's low bit
        }
        other = other == 0 && !ones.isEmpty() ? 1 : other;
        littleEndian.position(littleEndian.position() + taken);
        return taken;
    }

    private void setUnusual(int at, double value) {
        other = other == 0 && !Double.isNaN(value) ? value : other;
        if (hasThreshold ? value > threshold : value == 1) {
            ones.set(at, 1);
        } else if (!hasThreshold && value == other) {
            marks.set(at, 1);
        } else if (!hasThreshold || Double.isNaN(value)) {
            firstStranger = strangers.isEmpty() ? value : firstStranger;
            strangers.set(at);
        }
    }

    /** Throws {@link InvalidJobException} if the board has more values. */
    Cells cells(Size size, Layout layout) {
        boolean twoValues = strangers.isEmpty() && (ones.isEmpty() || marks.isEmpty());
        Bits set = (twoValues ? ones.isEmpty() : hasMarks(size, layout)) ? marks : ones;
        byte[] packed = new byte[size.packedBytes()];
        for (int row = 0, next = 0; row < size.allRows(); row++) {
            int start = layout.startOfRow(row, size);
            for (int col = 0; col < size.cols(); col += Byte.SIZE) {
                int eight = layout.colStep == 1 ? (int) set.from(start + col) : 0;
                for (int i = 0; layout.colStep > 1 && i < Math.min(Byte.SIZE, size.cols() - col); i++) {
                    eight |= set.get(start + (col + i) * layout.colStep) << i;
                }
                packed[next++] = (byte) (Integer.reverse(eight) >>> 24); // what passes the row's end is padding
            }
        }
        return size.unpack(packed);
    }

    /** Throws {@link InvalidJobException} at a third value. */
    private boolean hasMarks(Size size, Layout layout) {
        int metOnes = 0;
        int metMarks = 0;
        for (int row = 0; row < size.allRows(); row++) {
            for (int col = 0, at = layout.startOfRow(row, size); col < size.cols(); col++, at += layout.colStep) {
                metOnes |= ones.get(at);
                metMarks |= marks.get(at);
                if (strangers.get(at) || metOnes + metMarks == 2) {
                    throw thirdValue(
                            (size.hasLayers() ? "layer " + (row / size.rows() + 1) + ", " : "") + "row "
                                    + (row % size.rows() + 1) + ", cell " + (col + 1),
                            at);
                }
            }
        }
        return metMarks == 1;
    }

    private InvalidJobException thirdValue(String cell, int at) {
        if (hasThreshold || strangers.nextSetBit(0) == at && Double.isNaN(firstStranger)) {
            return new InvalidJobException(ErrorCode.BAD_GRID, cell + " is not a number");
        }
        String known =
                marks.get(at) == 1 || other == 0 ? "1" : Double.toString(other).replaceFirst("\\.0$", "");
        return new InvalidJobException(
                ErrorCode.BAD_GRID,
                cell + " is neither 0 nor " + known + ", so there are more than two values",
                THRESHOLD);
    }
}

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
 * Turns the values of a .npy array or an image into cells of one bit each. Without a threshold, the values must be zero
 * and one other value, which is the first that occurs. A board of zeros and ones is always valid.
 */
final class Binarizer {
    private static final ParameterHint THRESHOLD_HINT =
            ReadOptions.THRESHOLD.hint("to take what is above some value as 1");

    private final boolean hasThreshold;
    private final double threshold;
    private final GrowableBits ones = new GrowableBits();

    /** The cells that have the other value, if that value isn't 1. */
    private final GrowableBits otherValueCells = new GrowableBits();

    private final BitSet invalidCells = new BitSet();
    private double otherValue;
    private double firstInvalidValue;

    /** The index of a board's first cell, and the stride along each axis. */
    record Layout(int start, int layerStep, int rowStep, int colStep) {
        static Layout inReadingOrder(Size size) {
            return new Layout(0, size.rows() * size.cols(), size.cols(), 1);
        }

        /** Rows are numbered through all layers. */
        int startOfRow(int row, Size size) {
            return start + row / size.rows() * layerStep + row % size.rows() * rowStep;
        }
    }

    Binarizer(ReadOptions options) {
        Double given = options.find(ReadOptions.THRESHOLD);
        hasThreshold = given != null;
        // Adding 0.0 turns -0 into 0. The sign of a zero would otherwise affect the comparison in set.
        threshold = given == null ? 0 : given + 0.0;
    }

    void clear() {
        ones.clear();
        otherValueCells.clear();
        invalidCells.clear();
    }

    /** Usual values are set with no branch, because on noisy data a branch would be mispredicted half the time. */
    void set(int at, double[] values, int count) {
        for (int from = 0; from < count; from += Long.SIZE) {
            long bits = 0;
            for (int i = from, end = Math.min(count, from + Long.SIZE); i < end; i++) {
                double value = values[i];
                if (hasThreshold ? !Double.isFinite(value) : value != 0 & value != otherValue) {
                    setUnusual(at + i, value);
                } else {
                    long raw = Double.doubleToRawLongBits(hasThreshold ? threshold - value : value);
                    bits |= (hasThreshold ? raw : -(raw & Long.MAX_VALUE)) >>> 63 << i;
                }
            }
            (hasThreshold || otherValue == 1 ? ones : otherValueCells).set(at + from, bits);
        }
    }

    /** Consumes bytes eight at a time for as long as they are 0 or 1, and returns how many it consumed. */
    int setZerosAndOnes(int at, ByteBuffer littleEndian) {
        int consumed = 0;
        for (int start = littleEndian.position();
                !hasThreshold && consumed + Long.BYTES <= littleEndian.remaining();
                consumed += Long.BYTES) {
            long eight = littleEndian.getLong(start + consumed);
            if ((eight & ~0x0101_0101_0101_0101L) != 0) {
                break;
            }
            // The multiplication gathers each byte's low bit.
            ones.set(at + consumed, eight * 0x0102_0408_1020_4080L >>> 56);
        }
        otherValue = otherValue == 0 && !ones.isEmpty() ? 1 : otherValue;
        littleEndian.position(littleEndian.position() + consumed);
        return consumed;
    }

    private void setUnusual(int at, double value) {
        otherValue = otherValue == 0 && !Double.isNaN(value) ? value : otherValue;
        if (hasThreshold ? value > threshold : value == 1) {
            ones.set(at, 1);
        } else if (!hasThreshold && value == otherValue) {
            otherValueCells.set(at, 1);
        } else if (!hasThreshold || Double.isNaN(value)) {
            firstInvalidValue = invalidCells.isEmpty() ? value : firstInvalidValue;
            invalidCells.set(at);
        }
    }

    /** Throws {@link InvalidJobException} if the board has more than two values. */
    Cells toCells(Size size, Layout layout) {
        boolean twoValues = invalidCells.isEmpty() && (ones.isEmpty() || otherValueCells.isEmpty());
        GrowableBits set = (twoValues ? ones.isEmpty() : usesOtherValue(size, layout)) ? otherValueCells : ones;
        byte[] packed = new byte[size.packedBytes()];
        for (int row = 0, next = 0; row < size.totalRows(); row++) {
            int start = layout.startOfRow(row, size);
            for (int col = 0; col < size.cols(); col += Byte.SIZE) {
                int eight = layout.colStep == 1 ? (int) set.wordAt(start + col) : 0;
                for (int i = 0; layout.colStep > 1 && i < Math.min(Byte.SIZE, size.cols() - col); i++) {
                    eight |= set.get(start + (col + i) * layout.colStep) << i;
                }
                // Bits past the row's end land in the padding, which is ignored.
                packed[next++] = (byte) (Integer.reverse(eight) >>> 24);
            }
        }
        return size.unpack(packed);
    }

    /** Throws {@link InvalidJobException} at a third value. */
    private boolean usesOtherValue(Size size, Layout layout) {
        int sawOne = 0;
        int sawOtherValue = 0;
        for (int row = 0; row < size.totalRows(); row++) {
            for (int col = 0, at = layout.startOfRow(row, size); col < size.cols(); col++, at += layout.colStep) {
                sawOne |= ones.get(at);
                sawOtherValue |= otherValueCells.get(at);
                if (invalidCells.get(at) || sawOne + sawOtherValue == 2) {
                    throw thirdValue(
                            (size.hasLayers() ? "layer " + (row / size.rows() + 1) + ", " : "") + "row "
                                    + (row % size.rows() + 1) + ", cell " + (col + 1),
                            at);
                }
            }
        }
        return sawOtherValue == 1;
    }

    private InvalidJobException thirdValue(String cell, int at) {
        if (hasThreshold || invalidCells.nextSetBit(0) == at && Double.isNaN(firstInvalidValue)) {
            return new InvalidJobException(ErrorCode.BAD_GRID, cell + " is not a number");
        }
        String known = otherValueCells.get(at) == 1 || otherValue == 0
                ? "1"
                : Double.toString(otherValue).replaceFirst("\\.0$", "");
        return new InvalidJobException(
                ErrorCode.BAD_GRID,
                cell + " is neither 0 nor " + known + ", so there are more than two values",
                THRESHOLD_HINT);
    }
}

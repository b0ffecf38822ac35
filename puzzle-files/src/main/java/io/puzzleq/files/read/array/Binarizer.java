package io.puzzleq.files.read.array;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.options.ValueRange;
import io.puzzleq.jobs.options.ValueType;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of an array or an image into cells of one bit each. With a threshold or a phase, the cells in that range are
 * 1. Otherwise the values must be zero and one other value, which is the first that occurs. A board of zeros and ones is always
 * valid.
 */
final class Binarizer implements ValueSink {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long LOW_SEVEN_BITS = 127 * LOW_BITS;

    /** Multiplying by this gathers each byte's low bit in the highest byte. */
    private static final long GATHER = 0x0102_0408_1020_4080L;

    /** Values are held as doubles, which have every integer up to this. */
    private static final double MAX_EXACT_INTEGER = 0x1p53 - 1;

    private final @Nullable Double threshold;
    private final @Nullable ValueRange phase;
    private final boolean hasRange;
    private final ParameterHint hint;
    private final GrowableBits ones = new GrowableBits();

    /** The cells that have the other value, if that value isn't 1. */
    private final GrowableBits otherValueCells = new GrowableBits();

    private final BitSet invalidCells = new BitSet();
    private final byte[] cellOfByte = new byte[256];
    private @Nullable ValueType type;
    private double low;
    private double high;
    private double otherValue;
    private double firstInvalidValue;
    private boolean boardHasOne;
    private boolean boardHasOtherValue;

    Binarizer(ReadOptions options) {
        threshold = options.find(ReadOptions.THRESHOLD);
        phase = options.find(ReadOptions.PHASE);
        hasRange = threshold != null || phase != null;
        hint = ReadOptions.THRESHOLD.hint(
                "to pick some values, give " + options.syntax().format(ReadOptions.PHASE.name(), "A:B")
                        + ", or to take what is above some value as 1");
    }

    @Override
    public void begin(ValueType of) {
        ones.clear();
        otherValueCells.clear();
        invalidCells.clear();
        if (hasRange && !of.equals(type)) {
            setRange(of);
        }
        type = of;
    }

    private void setRange(ValueType of) {
        // Adding 0.0 turns -0 into 0. The sign of a zero would otherwise affect the comparison in set.
        low = phase != null ? of.round(phase.low()) + 0.0 : Math.nextUp(of.round(requireNonNull(threshold)) + 0.0);
        high = phase != null ? of.round(phase.high()) + 0.0 : Double.POSITIVE_INFINITY;
        if (of.letter() != 'f'
                && of.bytes() == Long.BYTES
                && Math.max(Math.abs(low), phase == null ? 0 : Math.abs(high)) > MAX_EXACT_INTEGER) {
            throw new InvalidJobException(
                    ErrorCode.BAD_FIELD, "integers of 64 bits can be compared only with numbers below 2^53");
        }
        for (int value = 0; value < cellOfByte.length; value++) {
            cellOfByte[value] = (byte) (isInRange(of.valueOf((byte) value)) ? 1 : 0);
        }
    }

    private boolean isInRange(double value) {
        return value >= low && value <= high;
    }

    /** Usual values are set with no branch, because on noisy data a branch would be mispredicted half the time. */
    @Override
    public void set(int at, double[] values, int count) {
        for (int from = 0; from < count; from += Long.SIZE) {
            long bits = 0;
            for (int i = from, end = Math.min(count, from + Long.SIZE); i < end; i++) {
                double value = values[i] + 0.0;
                if (hasRange ? !Double.isFinite(value) : value != 0 & value != otherValue) {
                    setUnusual(at + i, value);
                } else if (hasRange) {
                    bits |= ~(Double.doubleToRawLongBits(value - low) | Double.doubleToRawLongBits(high - value))
                            >>> 63
                            << i;
                } else {
                    bits |= -(Double.doubleToRawLongBits(value) & Long.MAX_VALUE) >>> 63 << i;
                }
            }
            usualCells().set(at + from, bits);
        }
    }

    private GrowableBits usualCells() {
        return hasRange || otherValue == 1 ? ones : otherValueCells;
    }

    /** Takes 64 bytes at a time, for as long as none is unusual. */
    @Override
    public int setBytes(int at, ByteBuffer bytes) {
        byte other = (byte) (long) otherValue;
        long pattern = requireNonNull(type).valueOf(other) == otherValue ? other & 0xFF : 0;
        GrowableBits cells = usualCells();
        int start = bytes.position();
        int taken = 0;
        for (; taken + Long.SIZE <= bytes.remaining(); taken += Long.SIZE) {
            long bits = 0;
            long unusual = 0;
            for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
                long eight = bytes.getLong(start + taken + i);
                long nonZero = ((eight & LOW_SEVEN_BITS) + LOW_SEVEN_BITS | eight) >>> 7 & LOW_BITS;
                unusual |= eight ^ nonZero * pattern;
                bits |= (hasRange ? inRange(eight) : nonZero * GATHER >>> 56) << i;
            }
            if (unusual != 0 && !hasRange) {
                break;
            }
            cells.set(at + taken, bits);
        }
        bytes.position(start + taken);
        return taken;
    }

    private long inRange(long eightBytes) {
        long bits = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            bits |= (long) cellOfByte[(int) (eightBytes >>> Byte.SIZE * i) & 0xFF] << i;
        }
        return bits;
    }

    private void setUnusual(int at, double value) {
        otherValue = otherValue == 0 && !Double.isNaN(value) ? value : otherValue;
        if (hasRange ? isInRange(value) : value == 1) {
            ones.set(at, 1);
        } else if (!hasRange && value == otherValue) {
            otherValueCells.set(at, 1);
        } else if (!hasRange || Double.isNaN(value)) {
            firstInvalidValue = invalidCells.isEmpty() ? value : firstInvalidValue;
            invalidCells.set(at);
        }
    }

    /**
     * Writes a layer's cells as {@link LayerSource#read} does. Throws {@link InvalidJobException} once the board has more than
     * two values.
     */
    void copyLayer(Size size, int layer, Layout layout, long[] words, int offset) {
        boardHasOne &= layer > 0;
        boardHasOtherValue &= layer > 0;
        if (invalidCells.isEmpty()
                && (!boardHasOne && ones.isEmpty() || !boardHasOtherValue && otherValueCells.isEmpty())) {
            boardHasOne |= !ones.isEmpty();
            boardHasOtherValue |= !otherValueCells.isEmpty();
        } else {
            checkEachCell(size, layer, layout);
        }
        GrowableBits set = boardHasOtherValue ? otherValueCells : ones;
        for (int row = 0, next = offset; row < size.rows(); row++) {
            int start = layout.start() + row * layout.rowStep();
            for (int col = 0; col < size.cols(); col += Long.SIZE) {
                long word = layout.colStep() == 1 ? set.wordAt(start + col) : 0;
                for (int i = 0; layout.colStep() > 1 && i < Math.min(Long.SIZE, size.cols() - col); i++) {
                    word |= (long) set.get(start + (col + i) * layout.colStep()) << i;
                }
                words[next++] = word;
            }
        }
    }

    private void checkEachCell(Size size, int layer, Layout layout) {
        for (int row = 0; row < size.rows(); row++) {
            for (int col = 0, at = layout.start() + row * layout.rowStep();
                    col < size.cols();
                    col++, at += layout.colStep()) {
                boardHasOne |= ones.get(at) == 1;
                boardHasOtherValue |= otherValueCells.get(at) == 1;
                if (invalidCells.get(at) || boardHasOne && boardHasOtherValue) {
                    throw thirdValue(
                            (size.hasLayers() ? "layer " + (layer + 1) + ", " : "") + "row " + (row + 1) + ", cell "
                                    + (col + 1),
                            at);
                }
            }
        }
    }

    private InvalidJobException thirdValue(String cell, int at) {
        if (hasRange || invalidCells.nextSetBit(0) == at && Double.isNaN(firstInvalidValue)) {
            return new InvalidJobException(ErrorCode.BAD_GRID, cell + " is not a number");
        }
        String known = otherValueCells.get(at) == 1 || otherValue == 0 ? "1" : ValueCounts.format(otherValue);
        return new InvalidJobException(
                ErrorCode.BAD_GRID, cell + " is neither 0 nor " + known + ", so there are more than two values", hint);
    }
}

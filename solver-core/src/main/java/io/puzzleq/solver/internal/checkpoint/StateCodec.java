package io.puzzleq.solver.internal.checkpoint;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * Writes a search's state as numbers, or reads it back. A class lists its fields once for both directions, as in {@code depth
 * = codec.transfer(depth)}: a writer returns the value that it is given, and a reader returns the one that was saved.
 */
public final class StateCodec {
    private final LongUnaryOperator transfer;
    private final boolean reading;

    private StateCodec(LongUnaryOperator transfer, boolean reading) {
        this.transfer = transfer;
        this.reading = reading;
    }

    static long[] write(Consumer<StateCodec> fields) {
        LongStream.Builder numbers = LongStream.builder();
        fields.accept(new StateCodec(
                value -> {
                    numbers.add(value);
                    return value;
                },
                false));
        return numbers.build().toArray();
    }

    static void read(long[] state, Consumer<StateCodec> fields) {
        LongBuffer numbers = LongBuffer.wrap(state);
        fields.accept(new StateCodec(value -> numbers.get(), true));
    }

    public boolean isReading() {
        return reading;
    }

    public long transfer(long value) {
        return transfer.applyAsLong(value);
    }

    public int transfer(int value) {
        return (int) transfer((long) value);
    }

    public boolean transfer(boolean value) {
        return transfer(value ? 1 : 0) == 1;
    }

    public double transfer(double value) {
        return Double.longBitsToDouble(transfer(Double.doubleToLongBits(value)));
    }

    public <E extends Enum<E>> E transfer(E value) {
        return value.getDeclaringClass().getEnumConstants()[transfer(value.ordinal())];
    }

    /** A writer returns the same array, so that a search can go on changing it. */
    public long[] transfer(long[] values) {
        int length = transfer(values.length);
        long[] result = reading ? new long[length] : values;
        Arrays.setAll(result, i -> transfer(result[i]));
        return result;
    }

    public int[] transfer(int[] values) {
        int length = transfer(values.length);
        int[] result = reading ? new int[length] : values;
        Arrays.setAll(result, i -> transfer(result[i]));
        return result;
    }
}

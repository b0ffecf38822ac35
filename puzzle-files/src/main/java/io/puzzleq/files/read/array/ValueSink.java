package io.puzzleq.files.read.array;

import io.puzzleq.jobs.options.ValueType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Takes the values of an array or an image. Each value has an index, which starts again at each {@link #begin}. */
public interface ValueSink {
    /** The index of a layer's first value, and the strides from there. */
    record Layout(int start, int rowStep, int colStep) {
        public static Layout inReadingOrder(int cols) {
            return new Layout(0, cols, 1);
        }
    }

    void begin(ValueType type);

    void set(int at, double[] values, int count);

    /** Takes any number of one-byte values from the start of a little-endian buffer, if it has a quicker way. Returns how many. */
    default int setBytes(int at, ByteBuffer bytes) {
        return 0;
    }

    /** Takes all of a buffer's values, and returns the index after the last. */
    default int setAll(int start, ByteBuffer bytes, ValueType type) {
        bytes.order(type.bytes() == 1 ? ByteOrder.LITTLE_ENDIAN : type.order());
        double[] values = new double[Math.min(512, bytes.remaining())];
        int at = start;
        while (bytes.hasRemaining()) {
            at += type.bytes() == 1 ? setBytes(at, bytes) : 0;
            int count = Math.min(values.length, bytes.remaining() / type.bytes());
            for (int i = 0; i < count; i++) {
                values[i] = type.next(bytes);
            }
            set(at, values, count);
            at += count;
        }
        return at;
    }
}

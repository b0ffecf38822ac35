package io.puzzleq.files.read.array;

import io.puzzleq.jobs.options.ValueType;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads values that lie one after another in a stream of bytes. */
public final class ValueStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream in;
    private final ValueType type;
    private byte[] buffer = {};
    private long bytesRead;

    public ValueStream(InputStream in, ValueType type) {
        this.in = in;
        this.type = type;
    }

    /** Throws {@link EOFException} if the stream ends first. */
    public void read(int count, ValueSink sink) throws IOException {
        sink.begin(type);
        for (int at = 0; at < count; ) {
            at = sink.setAll(at, fill((long) (count - at) * type.bytes()), type);
        }
    }

    /** Skips values until this many have been read in all. */
    void skipTo(long values) throws IOException {
        while (bytesRead < values * type.bytes()) {
            fill(values * type.bytes() - bytesRead);
        }
    }

    private ByteBuffer fill(long wanted) throws IOException {
        int length = (int) Math.min(BUFFER_BYTES, wanted);
        buffer = buffer.length < length ? new byte[length] : buffer;
        int read = in.readNBytes(buffer, 0, length);
        bytesRead += read;
        if (read < length) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(buffer, 0, length);
    }

    long bytesRead() {
        return bytesRead;
    }
}

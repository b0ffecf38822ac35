package io.puzzleq.files.input;

import java.io.IOException;
import java.io.InputStream;

/** A stream whose subclasses implement only the bulk read. */
public abstract class BulkInputStream extends InputStream {
    @Override
    public abstract int read(byte[] into, int start, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}

package io.puzzleq.files.input;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Unpacks gzip, which any input may be. */
public final class Gzip {
    private static final String MAGIC = "\u001F\u008B\b";

    private Gzip() {}

    /** Returns the stream's content, which is a {@link GZIPInputStream} if it was gzip. */
    public static InputStream unpackIfNeeded(InputStream bytes) throws IOException {
        InputStream in = new BufferedInputStream(bytes);
        if (!Magic.starts(in, MAGIC)) {
            return in;
        }
        // Java 17 silently ends a gzip stream after any member, unless more bytes seem to be available.
        InputStream alwaysAvailable = new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(alwaysAvailable, 1 << 16);
    }
}

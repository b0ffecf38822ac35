package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import io.puzzleq.files.order.TemporaryFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A body whose length is not known, sent so that no client can take a part for the whole. In HTTP/1.1 a part lacks the last
 * chunk. HTTP/1.0 has no chunks, so there the body waits in a temporary file until it can go with its length.
 */
final class StreamingResponse extends OutputStream {
    private final Context context;
    private final String contentType;
    private final ClientConnection client;
    private final @Nullable FileChannel spool;
    private boolean begun;

    StreamingResponse(Context context, String contentType) throws IOException {
        this.context = context;
        this.contentType = contentType;
        client = ClientConnection.of(context);
        spool = context.protocol().equals("HTTP/1.1") ? null : TemporaryFile.open();
    }

    /** Sends the status, where chunks can follow. From then on a failure can only {@link #cut}. */
    void begin() throws IOException {
        if (!begun && spool == null) {
            begun = true;
            context.contentType(contentType)
                    .header("Transfer-Encoding", "chunked"); // or Jetty would mark the end by closing alone
            context.res().flushBuffer();
        }
    }

    boolean hasBegun() {
        return begun;
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (spool == null) {
            begin();
            context.res().getOutputStream().write(bytes, offset, length);
            return;
        }
        try {
            Channels.newOutputStream(spool).write(bytes, offset, length);
        } catch (IOException e) {
            throw TemporaryFile.failure(e);
        }
    }

    @Override
    public void flush() throws IOException {
        if (begun) {
            context.res().getOutputStream().flush();
        }
        if (client.hasHungUp()) {
            throw new EOFException("the client hung up");
        }
    }

    /** A body that is not whole promises a byte that never comes. */
    void end(boolean whole) throws IOException {
        begin();
        if (spool != null) {
            begun = true;
            context.contentType(contentType).res().setContentLengthLong(spool.size() + (whole ? 0 : 1));
            Channels.newInputStream(spool.position(0)).transferTo(context.res().getOutputStream());
            context.res().flushBuffer();
        }
        if (!whole) {
            cut();
        }
    }

    void cut() {
        client.endPoint().close();
    }

    @Override
    public void close() throws IOException {
        if (spool != null) {
            spool.close();
        }
    }
}

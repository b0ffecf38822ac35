package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import io.puzzleq.files.order.TemporaryFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A response of unknown length, sent so that no client can mistake a part for the whole. In HTTP/1.1 an incomplete body
 * lacks its last chunk. HTTP/1.0 has no chunks, so there the body waits in a temporary file until its length is known.
 */
final class StreamingResponse extends OutputStream {
    private final Context context;
    private final String contentType;
    private final ClientConnection client;
    private final @Nullable TemporaryFile spool;
    private boolean begun;

    StreamingResponse(Context context, String contentType) throws IOException {
        this.context = context;
        this.contentType = contentType;
        client = ClientConnection.of(context);
        spool = context.protocol().equals("HTTP/1.1") || isHead() ? null : new TemporaryFile();
    }

    /**
     * Sends the status line and headers, if the body is chunked. From then on, a failure can only {@link #cut} the
     * connection.
     */
    void begin() throws IOException {
        if (!begun && spool == null) {
            begun = true;
            context.contentType(contentType)
                    // Without this header, Jetty would mark the end only by closing the connection.
                    .header("Transfer-Encoding", "chunked");
            context.res().flushBuffer();
            if (isHead()) {
                throw new EOFException("the client wants only the headers");
            }
        }
    }

    private boolean isHead() {
        return context.req().getMethod().equals("HEAD");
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
        spool.write(bytes, offset, length);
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

    /** Over HTTP/1.0, an incomplete body declares one byte more than it has, so that the client notices. */
    void end(boolean complete) throws IOException {
        begin();
        if (spool != null) {
            begun = true;
            context.contentType(contentType).res().setContentLengthLong(spool.size() + (complete ? 0 : 1));
            spool.readFrom(0).transferTo(context.res().getOutputStream());
            context.res().flushBuffer();
        }
        if (!complete) {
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

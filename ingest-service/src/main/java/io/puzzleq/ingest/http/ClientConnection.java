package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** The connection of a request that may take long. */
record ClientConnection(EndPoint endPoint) {
    /** The connection won't be reused, because the read in {@link #hasHungUp} would swallow a following request. */
    static ClientConnection of(Context context) {
        context.header("Connection", "close");
        return new ClientConnection(ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .getEndPoint());
    }

    /** While nothing is being written, only a read shows that the client has gone. */
    boolean hasHungUp() {
        try {
            return endPoint.fill(BufferUtil.allocate(64)) < 0;
        } catch (IOException reset) {
            return true;
        }
    }
}

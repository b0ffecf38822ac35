package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** The far end of a request that may take long. */
record ClientConnection(EndPoint endPoint) {
    /** Its connection won't be used again, since looking for a hang-up would swallow a next request. */
    static ClientConnection of(Context context) {
        context.header("Connection", "close");
        return new ClientConnection(ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .getEndPoint());
    }

    /** While nothing is written, only a read shows that it has gone, and that its slot is free. */
    boolean hasHungUp() {
        try {
            return endPoint.fill(BufferUtil.allocate(64)) < 0;
        } catch (IOException reset) {
            return true;
        }
    }
}

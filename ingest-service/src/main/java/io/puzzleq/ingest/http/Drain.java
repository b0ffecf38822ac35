package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;

/** Lets the requests that are under way finish when the service stops, and refuses new ones. */
final class Drain {
    /** After the deadline, uploads get this long to commit their jobs and say how to resume. */
    private static final Duration LAST_CALL = Duration.ofSeconds(3);

    private final Duration time;
    private volatile boolean hasBegun;
    private volatile boolean isOverdue;
    private int requests;

    Drain(Duration time) {
        this.time = time;
    }

    /** Counts the request as under way until its response has been sent or has failed, or else refuses it. */
    synchronized void admit(Context context) {
        refuseIfBegun();
        requests++;
        Request.addCompletionListener(
                ServletContextRequest.getServletContextRequest(context.req()), failure -> finish());
    }

    private synchronized void finish() {
        requests--;
        notifyAll();
    }

    void refuseIfBegun() {
        if (hasBegun) {
            throw new HttpProblemException(503, "this service is stopping");
        }
    }

    boolean hasBegun() {
        return hasBegun;
    }

    boolean isOverdue() {
        return isOverdue;
    }

    /** Returns when no request is left, or the time is over. */
    synchronized void run() throws InterruptedException {
        hasBegun = true;
        awaitRequests(time);
        isOverdue = true;
        awaitRequests(LAST_CALL);
    }

    private void awaitRequests(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (requests > 0 && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}

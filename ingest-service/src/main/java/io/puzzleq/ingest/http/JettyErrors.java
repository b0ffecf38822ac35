package io.puzzleq.ingest.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers the requests that Jetty refuses before any route sees them, in the same form as other errors. */
record JettyErrors(int maxHeadBytes) implements Request.Handler {
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        String detail =
                status == HttpStatus.URI_TOO_LONG_414 || status == HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431
                        ? "the query and headers are past the limit of " + (maxHeadBytes >> 10)
                                + " KiB; put a long field such as toggles in the job itself"
                        : "the request is not valid HTTP, or could not be completed";
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, HttpProblemException.CONTENT_TYPE);
        response.write(
                true,
                ByteBuffer.wrap(new HttpProblemException(status, detail)
                        .toJson()
                        .toString()
                        .getBytes(UTF_8)),
                callback);
        return true;
    }
}

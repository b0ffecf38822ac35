package io.puzzleq.ingest.http;

import io.javalin.http.Context;
import io.puzzleq.files.input.Gzip;
import io.puzzleq.files.input.InputException;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.commons.io.input.BoundedInputStream;

/** A request's body as a file of jobs. */
final class RequestBody {
    static final Field<String> NAME = new Field<>(
            "name",
            FieldType.text(
                    String.class,
                    "FILE",
                    "1 to 255 characters",
                    text -> text.isEmpty() || text.length() > 255 ? null : text),
            JobReaders.UNNAMED,
            "The file's name, for ids and messages.");

    private final Context context;
    private final long maxBytes;
    private final String advice;

    /**
     * Refuses a body whose headers show it to be wrong.
     *
     * @param advice is added to the message for a body that is too large
     */
    RequestBody(Context context, long maxBytes, String advice) throws InputException {
        this.context = context;
        this.maxBytes = maxBytes;
        this.advice = advice;
        if (context.req().getContentLengthLong() > maxBytes) {
            throw tooLarge();
        }
    }

    /** Asking Jetty would throw on a charset that Java doesn't know, such as "binary". */
    String contentType() {
        return String.valueOf(context.header("Content-Type"));
    }

    RequestBody asOneFile() {
        if (contentType().startsWith("multipart/")) {
            throw new HttpProblemException(
                    400, "send the file itself as the body, as curl --data-binary @file does, and not a form");
        }
        return this;
    }

    /** A .gz file may be sent as it is, or be compressed once more on the way. */
    InputStream unpacked(InputStream sent) throws IOException {
        InputStream file =
                "gzip".equalsIgnoreCase(context.header("Content-Encoding")) ? Gzip.unpackIfNeeded(sent) : sent;
        return bounded(Gzip.unpackIfNeeded(file));
    }

    InputStream bounded(InputStream bytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(bytes)
                .setMaxCount(Math.min(maxBytes, Long.MAX_VALUE - 1) + 1)
                .setOnMaxCount((most, count) -> {
                    throw tooLarge();
                })
                .get();
    }

    private InputException tooLarge() {
        return InputException.pastLimit(
                String.format(Locale.ROOT, "the body, unpacked, is past the limit of %,d bytes%s", maxBytes, advice));
    }
}

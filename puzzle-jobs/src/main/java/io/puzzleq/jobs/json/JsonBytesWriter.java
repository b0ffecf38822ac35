package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes one JSON value at a time to a byte array. It reuses its generator, because making one costs as much as writing
 * a small value. Not thread-safe.
 */
final class JsonBytesWriter {
    private final ByteArrayBuilder bytes = new ByteArrayBuilder();
    private @Nullable JsonGenerator reusable;

    interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }

    byte[] write(Content content) {
        try {
            JsonGenerator json = reusable == null ? JsonSupport.FACTORY.createGenerator(bytes) : reusable;
            // A generator that fails halfway can't be used again.
            reusable = null;
            content.writeTo(json);
            json.flush();
            reusable = json;
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            bytes.reset();
        }
    }
}

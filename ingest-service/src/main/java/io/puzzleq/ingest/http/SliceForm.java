package io.puzzleq.ingest.http;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.order.TemporaryFile;
import io.puzzleq.files.read.SliceSource;
import io.puzzleq.jobs.text.UserText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.BoundedInputStream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** The files of a multipart form. They wait in one temporary file, because a volume's slices may come in any order. */
final class SliceForm implements SliceSource, Closeable {
    private static final int MAX_FILES = 100_000;
    private static final int MAX_PART_HEAD_BYTES = 1024;

    private record Extent(long start, long length) {}

    private final TemporaryFile spool = new TemporaryFile();
    private final Map<String, Extent> files = new HashMap<>();

    SliceForm() throws IOException {}

    /** Reads the whole form, and returns the names of its files. */
    List<String> receive(String contentType, InputStream body) throws IOException {
        String boundary = MultiPart.extractBoundary(contentType);
        if (boundary == null || boundary.isEmpty()) {
            throw new HttpProblemException(
                    400, "a stack's slices must come as a multipart form, as curl -F sends them");
        }
        Parts parts = new Parts();
        MultiPart.Parser parser = new MultiPart.Parser(boundary, parts);
        parser.setMaxParts(MAX_FILES);
        parser.setPartHeadersMaxLength(MAX_PART_HEAD_BYTES);
        byte[] bytes = new byte[1 << 16];
        for (int length = 0; length >= 0 && parts.failure == null; ) {
            length = body.read(bytes);
            parser.parse(length < 0 ? Content.Chunk.EOF : Content.Chunk.from(ByteBuffer.wrap(bytes, 0, length), false));
        }
        if (parts.failure != null) {
            throw parts.failure;
        }
        if (files.isEmpty()) {
            throw new InputException("the form has no file");
        }
        return List.copyOf(files.keySet());
    }

    /** Jetty swallows what a listener throws, so the first failure is kept. */
    private final class Parts extends MultiPart.AbstractPartsListener {
        private @Nullable IOException failure;
        private long start;

        @Override
        public void onPartContent(Content.Chunk chunk) {
            try {
                BufferUtil.writeTo(chunk.getByteBuffer().slice(), spool);
            } catch (IOException e) {
                fail(e);
            }
        }

        @Override
        public void onPart(@Nullable String name, @Nullable String fileName, HttpFields headers) {
            if (fileName == null) {
                fail(new InputException("each part of the form must be a file; parameters go in the query"));
            } else if (files.put(fileName, new Extent(start, spool.size() - start)) != null) {
                fail(new InputException("two slices are named " + UserText.quote(fileName)));
            }
            start = spool.size();
        }

        @Override
        public void onFailure(Throwable cause) {
            fail(new InputException("the form is cut short, malformed, or has over 100,000 files", cause));
        }

        private void fail(IOException cause) {
            failure = failure == null ? cause : failure;
        }
    }

    @Override
    public InputStream open(String name) throws IOException {
        Extent file = requireNonNull(files.get(name));
        return BoundedInputStream.builder()
                .setInputStream(spool.readFrom(file.start))
                .setMaxCount(file.length)
                .get();
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}

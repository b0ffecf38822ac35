package io.puzzleq.files.order;

import io.puzzleq.files.input.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A file that lasts only while it is open. On Unix it is unlinked at once, so not even kill -9 leaves one. Tools that measure a
 * folder, such as the kubelet, can't see it, so this class keeps the limit on all such files. It is for one thread.
 */
public final class TemporaryFile extends OutputStream {
    private static final AtomicLong BYTES_OF_ALL = new AtomicLong();
    private static volatile long maxBytesOfAll = Long.MAX_VALUE;

    private final FileChannel file;
    private long size;

    public TemporaryFile() throws TemporaryFileException {
        try {
            file = FileChannel.open(
                    Files.createTempFile(folder(), "puzzleq-results-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** From now on, a write fails if it would take this process's temporary files past this size. */
    public static void limitAllTo(long bytes) {
        maxBytesOfAll = bytes;
    }

    @Override
    public void write(int one) throws TemporaryFileException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws TemporaryFileException {
        if (BYTES_OF_ALL.addAndGet(length) > maxBytesOfAll) {
            BYTES_OF_ALL.addAndGet(-length);
            throw new TemporaryFileException(maxBytesOfAll);
        }
        size += length;
        try {
            Channels.newOutputStream(file).write(bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public long size() {
        return size;
    }

    /** Several such streams may be read at once, and between writes. */
    public InputStream readFrom(long offset) {
        return new BulkInputStream() {
            private long position = offset;

            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                int read = file.read(ByteBuffer.wrap(into, from, length), position);
                position += Math.max(0, read);
                return read;
            }
        };
    }

    /** Gives the disk space back. */
    void clear() throws TemporaryFileException {
        try {
            file.truncate(0);
        } catch (IOException e) {
            throw failure(e);
        }
        release();
    }

    @Override
    public void close() throws IOException {
        release();
        file.close();
    }

    private void release() {
        BYTES_OF_ALL.addAndGet(-size);
        size = 0;
    }

    static TemporaryFileException failure(IOException cause) {
        return cause instanceof TemporaryFileException named ? named : new TemporaryFileException(folder(), cause);
    }

    private static Path folder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}

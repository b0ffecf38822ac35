package io.puzzleq.files.order;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.PriorityQueue;

/** A temporary file of keys and values, in segments that are each sorted by key. For one thread. */
final class SegmentFile implements Closeable {
    private static final int READ_BUFFER_BYTES = 16 << 10;
    private static final int WRITE_BUFFER_BYTES = 64 << 10;

    private final TemporaryFile file = new TemporaryFile();
    private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file, WRITE_BUFFER_BYTES));
    private long segmentStart;
    private long segmentCount;

    /** A number of records that follow one another from a byte offset. */
    record Segment(long offset, long count) {}

    SegmentFile() throws TemporaryFileException {}

    void append(byte[] key, byte[] value) throws TemporaryFileException {
        try {
            out.writeInt(key.length);
            out.write(key);
            out.writeInt(value.length);
            out.write(value);
            segmentCount++;
        } catch (IOException e) {
            throw TemporaryFile.failure(e);
        }
    }

    /** Makes a segment of the records that were appended since the last one. */
    Segment endSegment() throws TemporaryFileException {
        try {
            out.flush();
            Segment segment = new Segment(segmentStart, segmentCount);
            segmentStart = file.size();
            segmentCount = 0;
            return segment;
        } catch (IOException e) {
            throw TemporaryFile.failure(e);
        }
    }

    /** Gives the disk space back. No segment may be read afterwards. */
    void clear() throws TemporaryFileException {
        file.clear();
        segmentStart = 0;
    }

    /** Reads several segments as one, in the order of their keys. */
    static final class MergingReader {
        private final PriorityQueue<Reader> readers =
                new PriorityQueue<>((one, other) -> Arrays.compareUnsigned(one.key, other.key));

        void add(SegmentFile file, Segment segment) throws TemporaryFileException {
            advance(file.new Reader(segment));
        }

        boolean isEmpty() {
            return readers.isEmpty();
        }

        byte[] nextKey() {
            return readers.element().key;
        }

        /** Returns the value of {@link #nextKey}, and moves on. */
        byte[] takeValue() throws TemporaryFileException {
            Reader reader = readers.remove();
            byte[] value = reader.readArray();
            advance(reader);
            return value;
        }

        private void advance(Reader reader) throws TemporaryFileException {
            if (reader.remaining-- > 0) {
                reader.key = reader.readArray();
                readers.add(reader);
            }
        }
    }

    /** Reads one segment. It holds only the next key, because a value can be many megabytes. */
    private final class Reader {
        private final DataInputStream in;
        private long remaining;
        private byte[] key = new byte[0];

        Reader(Segment segment) {
            remaining = segment.count();
            in = new DataInputStream(new BufferedInputStream(file.readFrom(segment.offset()), READ_BUFFER_BYTES));
        }

        private byte[] readArray() throws TemporaryFileException {
            try {
                byte[] array = new byte[in.readInt()];
                in.readFully(array);
                return array;
            } catch (IOException e) {
                throw TemporaryFile.failure(e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}

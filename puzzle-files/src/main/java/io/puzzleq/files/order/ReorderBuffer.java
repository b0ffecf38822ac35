package io.puzzleq.files.order;

import io.puzzleq.files.input.BulkInputStream;
import io.puzzleq.files.print.ResultSink;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Puts results back in input order. Early arrivals wait in memory, and past a bound in sorted runs on disk. */
public final class ReorderBuffer implements Closeable {
    private static final int OVERHEAD_BYTES = 24;
    private static final int RUN_BUFFER_BYTES = 16 << 10;

    /** Early arrivals stand at their index in pages of this many, which takes no comparing. */
    private static final int PAGE = 256;

    private static final int PAGE_BYTES = 4 * PAGE + 80;

    private final ResultSink sink;
    private final LongSupplier memoryLimit;
    private final NavigableMap<Long, byte[][]> pages = new TreeMap<>();
    private final PriorityQueue<Run> runs = new PriorityQueue<>(Comparator.comparingLong(run -> run.index));
    private long lastPageNumber = -1;
    private byte[][] lastPage = new byte[0][];
    private @Nullable FileChannel spill;
    private int inMemory;
    private long resultBytes;
    private long next;

    public ReorderBuffer(ResultSink sink, LongSupplier memoryLimit) {
        this.sink = sink;
        this.memoryLimit = memoryLimit;
    }

    /** Each index comes at most once. */
    public void add(long index, byte[] result) throws IOException {
        if (index != next) {
            page(index)[(int) (index % PAGE)] = result;
            inMemory++;
            resultBytes += result.length + OVERHEAD_BYTES;
            if (resultBytes + (long) PAGE_BYTES * pages.size() > memoryLimit.getAsLong()) {

                try {
                    spill();
                } catch (IOException e) {
                    throw TemporaryFile.failure(e);
                }
            }
            return;
        }
        for (byte[] ready = result; ready != null; ready = takeNext()) {
            sink.accept(ready);
            advance();
        }
    }

    /** Hands on all that is waiting, across any gaps. */
    public void drain() throws IOException {
        while (inMemory > 0 || !runs.isEmpty()) {
            byte[] result = takeNext();
            if (result == null) {
                sink.skip();
            } else {
                sink.accept(result);
            }
            advance();
        }
    }

    private byte[][] page(long index) {
        if (index / PAGE != lastPageNumber) {
            lastPageNumber = index / PAGE;
            lastPage = pages.computeIfAbsent(lastPageNumber, number -> new byte[PAGE][]);
        }
        return lastPage;
    }

    private void advance() {
        if (++next % PAGE == 0) {
            pages.remove(next / PAGE - 1);
        }
    }

    private byte @Nullable [] takeNext() throws IOException {
        if (!runs.isEmpty() && runs.element().index == next) {
            Run run = runs.remove();
            byte[] result = new byte[run.in.readInt()];
            run.in.readFully(result);
            if (run.advance()) {
                runs.add(run);
            }
            return result;
        }
        byte[] result = inMemory == 0 ? null : page(next)[(int) (next % PAGE)];
        if (result != null) {
            lastPage[(int) (next % PAGE)] = null;
            inMemory--;
            resultBytes -= result.length + OVERHEAD_BYTES;
        }
        return result;
    }

    private void spill() throws IOException {
        if (spill == null) {
            spill = TemporaryFile.open();
        }
        if (runs.isEmpty()) {
            spill.truncate(0);
        }
        Run run = new Run(spill, spill.position(), inMemory);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spill), 1 << 16));
        for (Map.Entry<Long, byte[][]> page : pages.entrySet()) {
            for (int slot = 0; slot < PAGE; slot++) {
                byte[] result = page.getValue()[slot];
                if (result != null) {
                    out.writeLong(page.getKey() * PAGE + slot);
                    out.writeInt(result.length);
                    out.write(result);
                }
            }
        }
        pages.clear();
        lastPageNumber = -1;
        lastPage = new byte[0][];
        inMemory = 0;
        resultBytes = 0;
        out.flush();
        run.advance();
        runs.add(run);
    }

    /** A sorted stretch of the file. Only the next index is held, since a result can be many megabytes. */
    private static final class Run {
        final DataInputStream in;
        long index;
        private int left;

        Run(FileChannel file, long start, int count) {
            left = count;
            InputStream bytes = new BulkInputStream() {
                private long position = start;

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    int read = file.read(ByteBuffer.wrap(into, offset, length), position);
                    position += Math.max(0, read);
                    return read;
                }
            };
            in = new DataInputStream(new BufferedInputStream(bytes, RUN_BUFFER_BYTES));
        }

        boolean advance() throws IOException {
            if (left-- == 0) {
                return false;
            }
            index = in.readLong();
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        if (spill != null) {
            spill.close();
        }
    }
}

package io.puzzleq.files.order;

import io.puzzleq.files.print.ResultSink;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Passes results on in index order as soon as it can. Early ones wait in memory, and past a limit on disk. */
public final class ReorderBuffer implements Closeable {
    private static final int OVERHEAD_BYTES = 24;

    /** Early results are stored by index in pages of this many, so they need no sorting. */
    private static final int PAGE = 256;

    private static final int PAGE_BYTES = 4 * PAGE + 80;

    private final ResultSink sink;
    private final LongSupplier memoryLimit;
    private final NavigableMap<Long, byte[][]> pages = new TreeMap<>();
    private final SegmentFile.MergingReader onDisk = new SegmentFile.MergingReader();
    private long lastPageNumber = -1;
    private byte[][] lastPage = new byte[0][];
    private @Nullable SegmentFile file;
    private int inMemory;
    private long resultBytes;
    private long next;

    public ReorderBuffer(ResultSink sink, LongSupplier memoryLimit) {
        this.sink = sink;
        this.memoryLimit = memoryLimit;
    }

    /** The caller must add each index at most once. */
    public void add(long index, byte[] result) throws IOException {
        if (index != next) {
            page(index)[(int) (index % PAGE)] = result;
            inMemory++;
            resultBytes += result.length + OVERHEAD_BYTES;
            if (resultBytes + (long) PAGE_BYTES * pages.size() > memoryLimit.getAsLong()) {
                spill();
            }
            return;
        }
        for (byte[] ready = result; ready != null; ready = takeNext()) {
            sink.accept(ready);
            advance();
        }
    }

    /** Passes on every waiting result, and tells the sink of each index that has none. */
    public void drain() throws IOException {
        while (inMemory > 0 || !onDisk.isEmpty()) {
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
        if (!onDisk.isEmpty() && ByteBuffer.wrap(onDisk.nextKey()).getLong() == next) {
            return onDisk.takeValue();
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
        if (file == null) {
            file = new SegmentFile();
        }
        if (onDisk.isEmpty()) {
            file.clear();
        }
        for (Map.Entry<Long, byte[][]> page : pages.entrySet()) {
            for (int offset = 0; offset < PAGE; offset++) {
                byte[] result = page.getValue()[offset];
                if (result != null) {
                    long index = page.getKey() * PAGE + offset;
                    file.append(ByteBuffer.allocate(Long.BYTES).putLong(index).array(), result);
                }
            }
        }
        pages.clear();
        lastPageNumber = -1;
        lastPage = new byte[0][];
        inMemory = 0;
        resultBytes = 0;
        onDisk.add(file, file.endSegment());
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}

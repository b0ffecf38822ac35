package io.puzzleq.files.order;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of values by key, in memory up to a limit and in a temporary file past it. Keys compare as unsigned
 * bytes, and equal keys come in no certain order. Add everything first, and then read as often as needed, on one thread.
 */
public final class ExternalSorter implements Closeable {
    private static final int OVERHEAD_BYTES = 72;

    /** Each segment that is being read takes a buffer, so more than this many are merged in several passes. */
    private static final int MAX_OPEN_SEGMENTS = 64;

    private final LongSupplier memoryLimit;
    private final List<SegmentFile.Segment> segments = new ArrayList<>();
    private List<Item> inMemory = new ArrayList<>();
    private long memoryBytes;
    private @Nullable SegmentFile file;

    /** The last key of the segment that is being written, or null if there is no such segment. */
    private byte @Nullable [] lastWrittenKey;

    /** A key with its value. */
    public record Item(byte[] key, byte[] value) {}

    /** Gives things one at a time, and then null. */
    public interface Cursor<T> {
        @Nullable
        T next() throws IOException;
    }

    public ExternalSorter(LongSupplier memoryLimit) {
        this.memoryLimit = memoryLimit;
    }

    public void add(byte[] key, byte[] value) throws IOException {
        inMemory.add(new Item(key, value));
        memoryBytes += key.length + value.length + OVERHEAD_BYTES;
        if (memoryBytes > memoryLimit.getAsLong()) {
            spill();
        }
    }

    public Cursor<Item> read() throws IOException {
        if (file == null) {
            sortInMemory();
            Iterator<Item> items = inMemory.iterator();
            return () -> items.hasNext() ? items.next() : null;
        }
        spill();
        endSegment();
        while (segments.size() > MAX_OPEN_SEGMENTS) {
            List<SegmentFile.Segment> oldest =
                    segments.subList(0, Math.min(MAX_OPEN_SEGMENTS, segments.size() - MAX_OPEN_SEGMENTS + 1));
            Cursor<Item> merged = merge(oldest);
            for (Item item = merged.next(); item != null; item = merged.next()) {
                file.append(item.key(), item.value());
            }
            oldest.clear();
            segments.add(file.endSegment());
        }
        return merge(segments);
    }

    private void sortInMemory() {
        inMemory.sort(Comparator.comparing(Item::key, Arrays::compareUnsigned));
    }

    /** Input that is in order already makes a single segment, which is the cheapest to read. */
    private void spill() throws IOException {
        if (file == null) {
            file = new SegmentFile();
        }
        sortInMemory();
        if (!inMemory.isEmpty() && Arrays.compareUnsigned(inMemory.get(0).key(), lastWrittenKey) < 0) {
            endSegment();
        }
        for (Item item : inMemory) {
            file.append(item.key(), item.value());
            lastWrittenKey = item.key();
        }
        inMemory = new ArrayList<>();
        memoryBytes = 0;
    }

    private void endSegment() throws IOException {
        if (lastWrittenKey != null) {
            segments.add(requireNonNull(file).endSegment());
            lastWrittenKey = null;
        }
    }

    private Cursor<Item> merge(List<SegmentFile.Segment> sources) throws IOException {
        SegmentFile.MergingReader reader = new SegmentFile.MergingReader();
        for (SegmentFile.Segment segment : sources) {
            reader.add(requireNonNull(file), segment);
        }
        return () -> reader.isEmpty() ? null : new Item(reader.nextKey(), reader.takeValue());
    }

    @Override
    public void close() throws IOException {
        inMemory = new ArrayList<>();
        if (file != null) {
            file.close();
        }
    }
}

package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.order.ReorderBuffer;
import io.puzzleq.files.print.ResultSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies a filter's range and limit to a batch's results or jobs, and puts them in order for a sink. They may come in
 * any order, each at most once. The caller applies the rest of the filter.
 */
final class ResultSelector implements Closeable {
    /** Stands in for an item that the filter rejects, so that later items need not wait for its index. */
    private static final byte[] SKIPPED = new byte[0];

    private final ResultFilter filter;
    private final ResultSink sink;
    private final ResultSink counting = new ResultSink() {
        @Override
        public void accept(byte[] item) throws IOException {
            if (item.length > 0 && delivered < filter.limit()) {
                delivered++;
                sink.accept(item);
            }
        }

        @Override
        public void skip() throws IOException {
            if (!filter.filters()) {
                sink.skip();
            }
        }
    };
    private final @Nullable ReorderBuffer reorderBuffer;
    private long seen;
    private long delivered;

    /** @param memoryBytes the heap for putting items in order, or null to pass them on as they come */
    ResultSelector(ResultFilter filter, ResultSink sink, @Nullable LongSupplier memoryBytes) {
        this.filter = filter;
        this.sink = sink;
        reorderBuffer = memoryBytes == null ? null : new ReorderBuffer(counting, memoryBytes);
    }

    boolean covers(long index) {
        return index >= filter.from() && (filter.filters() || index - filter.from() < filter.limit());
    }

    /**
     * @param index one for which {@link #covers} is true
     * @param item null if the filter rejects it
     */
    void add(long index, byte @Nullable [] item) throws IOException {
        seen++;
        if (reorderBuffer == null) {
            counting.accept(requireNonNullElse(item, SKIPPED));
        } else {
            reorderBuffer.add(index - filter.from(), requireNonNullElse(item, SKIPPED));
        }
    }

    boolean isFull() {
        return delivered >= filter.limit();
    }

    /** Whether it has seen every index that it covers in a batch of this size. */
    boolean hasAllOf(long total) {
        return seen >= Math.min(total - filter.from(), filter.filters() ? Long.MAX_VALUE : filter.limit());
    }

    /** Passes on everything that is waiting, even if earlier items are missing. */
    void drain() throws IOException {
        if (reorderBuffer != null) {
            reorderBuffer.drain();
        }
        sink.flush();
    }

    @Override
    public void close() throws IOException {
        if (reorderBuffer != null) {
            reorderBuffer.close();
        }
    }
}

package io.puzzleq.ingest.results;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.order.ReorderBuffer;
import io.puzzleq.files.print.ResultSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Takes a batch's results or jobs in any order, each at most once, and hands on those that a selection wants. */
final class ResultSelector implements Closeable {
    /** Keeps the place of one that is not wanted, so that those after it need not wait. */
    private static final byte[] PASSED_OVER = new byte[0];

    private final ResultFilter selection;
    private final ResultSink sink;
    private final ResultSink counting = new ResultSink() {
        @Override
        public void accept(byte[] item) throws IOException {
            if (item.length > 0 && handedOn < selection.limit()) {
                handedOn++;
                sink.accept(item);
            }
        }

        @Override
        public void skip() throws IOException {
            if (!selection.filters()) {
                sink.skip();
            }
        }
    };
    private final @Nullable ReorderBuffer order;
    private long came;
    private long handedOn;

    /** @param memoryBytes for putting them in order, or null to hand them on as they come */
    ResultSelector(ResultFilter selection, ResultSink sink, @Nullable LongSupplier memoryBytes) {
        this.selection = selection;
        this.sink = sink;
        order = memoryBytes == null ? null : new ReorderBuffer(counting, memoryBytes);
    }

    boolean covers(long index) {
        return index >= selection.from() && (selection.filters() || index - selection.from() < selection.limit());
    }

    /**
     * @param index one that it covers
     * @param item null if it fails the filters
     */
    void add(long index, byte @Nullable [] item) throws IOException {
        came++;
        if (order == null) {
            counting.accept(requireNonNullElse(item, PASSED_OVER));
        } else {
            order.add(index - selection.from(), requireNonNullElse(item, PASSED_OVER));
        }
    }

    boolean isFull() {
        return handedOn >= selection.limit();
    }

    /** Whether it has seen all that it covers of so many. */
    boolean hasAllOf(long total) {
        return came >= Math.min(total - selection.from(), selection.filters() ? Long.MAX_VALUE : selection.limit());
    }

    /** Hands on all that is waiting, across any gaps. */
    void drain() throws IOException {
        if (order != null) {
            order.drain();
        }
        sink.flush();
    }

    @Override
    public void close() throws IOException {
        if (order != null) {
            order.close();
        }
    }
}

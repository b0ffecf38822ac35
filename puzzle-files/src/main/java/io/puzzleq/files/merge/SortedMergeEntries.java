package io.puzzleq.files.merge;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.order.ExternalSorter;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Any number of entries, which can be read in order as often as needed. */
final class SortedMergeEntries {
    private final ExternalSorter sorter;
    private long count;

    SortedMergeEntries(ExternalSorter sorter) {
        this.sorter = sorter;
    }

    /** Adds it in the order of runs, and then of indexes. */
    void add(MergeEntry entry) throws IOException {
        sorter.add(entry.key(entry.run(), entry.firstIndex()), entry.json());
        count++;
    }

    /** Adds it after all others. One instance must use only one of the two ways of adding. */
    void append(MergeEntry entry) throws IOException {
        sorter.add(entry.key(0, count++), entry.json());
    }

    boolean isEmpty() {
        return count == 0;
    }

    Reader read() throws IOException {
        return readExcept(run -> false);
    }

    Reader readExcept(IntPredicate skippedRuns) throws IOException {
        return new Reader(sorter.read(), skippedRuns);
    }

    /** Reads entries, and shows the next one before it is taken. */
    static final class Reader {
        private final ExternalSorter.Cursor<ExternalSorter.Item> items;
        private final IntPredicate skippedRuns;
        private @Nullable MergeEntry next;

        private Reader(ExternalSorter.Cursor<ExternalSorter.Item> items, IntPredicate skippedRuns) throws IOException {
            this.items = items;
            this.skippedRuns = skippedRuns;
            advance();
        }

        @Nullable
        MergeEntry peek() {
            return next;
        }

        boolean hasNext() {
            return next != null;
        }

        MergeEntry take() throws IOException {
            MergeEntry taken = requireNonNull(next);
            advance();
            return taken;
        }

        /** Passes over ordinary results that equal this one in run, index and bytes, and returns their number. */
        long skipRepeatsOf(MergeEntry entry) throws IOException {
            long repeats = 0;
            while (next != null
                    && next.run() == entry.run()
                    && next.firstIndex() == entry.firstIndex()
                    && Arrays.equals(next.json(), entry.json())) {
                advance();
                repeats++;
            }
            return repeats;
        }

        private void advance() throws IOException {
            do {
                ExternalSorter.Item item = items.next();
                next = item == null ? null : MergeEntry.of(item);
            } while (next != null && skippedRuns.test(next.run()));
        }
    }
}

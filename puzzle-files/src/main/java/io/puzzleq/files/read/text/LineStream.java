package io.puzzleq.files.read.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of lines with look-ahead. Each subclass removes one kind of markup from its input. */
abstract class LineStream {
    private final List<TextLine> ahead = new ArrayList<>();
    private int first;

    /** Reads more input, and {@linkplain #emit emits} any number of lines. Returns false at the end. */
    abstract boolean readMore() throws IOException;

    final void emit(TextLine line) {
        ahead.add(line);
    }

    final @Nullable TextLine peek() throws IOException {
        return peek(0);
    }

    final @Nullable TextLine peek(int skipped) throws IOException {
        boolean more = true;
        while (more && first + skipped >= ahead.size()) {
            more = readMore();
        }
        return first + skipped < ahead.size() ? ahead.get(first + skipped) : null;
    }

    /**
     * Adds the next lines to the board straight from the file's bytes, for as long as they are plain rows like the one
     * that was taken last. Such lines are rows whatever follows them, so no stream or classifier needs to see them.
     */
    final void copyPlainRowsTo(TextBoard board) throws IOException {
        if (first == ahead.size()) {
            readPlainRows(board);
        }
    }

    /** Is called only while no line is waiting here. It does nothing if this stream would change a plain row. */
    abstract void readPlainRows(TextBoard board) throws IOException;

    /** Consumes the line that {@link #peek} returned. */
    final TextLine take() {
        TextLine line = ahead.get(first++);
        if (first == ahead.size()) {
            ahead.clear();
            first = 0;
        } else if (2 * first >= ahead.size()) {
            ahead.subList(0, first).clear();
            first = 0;
        }
        return line;
    }
}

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

    /** Consumes the line that {@link #peek} returned. */
    final TextLine take() {
        TextLine line = ahead.get(first++);
        if (2 * first >= ahead.size()) {
            ahead.subList(0, first).clear();
            first = 0;
        }
        return line;
    }
}

package io.puzzleq.files.read.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lines, with a look at those ahead. Each subclass takes one sort of dressing off the lines that it is given. */
abstract class LineStream {
    private final List<TextLine> ahead = new ArrayList<>();
    private int first;

    /** Reads on, and {@linkplain #give gives} any number of lines. Returns false at the end. */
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

    /** The line that {@link #peek} gave. */
    final TextLine take() {
        TextLine line = ahead.get(first++);
        if (2 * first >= ahead.size()) {
            ahead.subList(0, first).clear();
            first = 0;
        }
        return line;
    }
}

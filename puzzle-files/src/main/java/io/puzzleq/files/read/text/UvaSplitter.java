package io.puzzleq.files.read.text;

import io.puzzleq.files.input.Source;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** UVa 10309 by position: a name, then ten rows. So a name may look like anything, even a row. */
final class UvaSplitter implements Splitter {
    private static final int ROWS = 10;

    private final Lines lines;
    private final ReadOptions options;

    UvaSplitter(Source source, ReadOptions options) {
        this.options = options;
        lines = new FileLines(source, options, true);
    }

    @Override
    public @Nullable TextBoard next() throws IOException {
        Line name = lines.peek();
        for (; name != null && name.isEnd(); name = lines.peek()) {
            lines.take();
        }
        if (name == null) {
            return null;
        }
        lines.take();
        TextBoard board = new TextBoard(name.number(), name.asName(), null, options);
        board.inUvaFormat = true;
        for (Line row = lines.peek(); row != null && !row.isEnd() && board.rows < ROWS; row = lines.peek()) {
            board.add(lines.take());
        }
        if (board.rows < ROWS) {
            board.fail(name.number(), "a UVa board has 10 rows, and this one has " + board.rows);
        }
        return board.close();
    }
}

package io.puzzleq.files.read.text;

import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Splits the format of UVa 10309 by position: a name, then ten rows. A name may therefore look like anything, even a
 * row.
 */
final class UvaBoardSplitter implements BoardSplitter {

    private final LineStream lines;
    private final ReadOptions options;

    UvaBoardSplitter(TextSource source, ReadOptions options) {
        this.options = options;
        lines = new FileLineStream(source, options, true);
    }

    @Override
    public @Nullable TextBoard next() throws IOException {
        TextLine name = lines.peek();
        for (; name != null && name.isEnd(); name = lines.peek()) {
            lines.take();
        }
        if (name == null) {
            return null;
        }
        lines.take();
        TextBoard board = new TextBoard(name.number(), name.asName(), null, options);
        board.inUvaFormat = true;
        for (TextLine row = lines.peek();
                row != null && !row.isEnd() && board.rows < TextBoard.UVA_ROWS;
                row = lines.peek()) {
            board.add(lines.take());
            lines.copyPlainRowsTo(board);
        }
        if (board.rows < TextBoard.UVA_ROWS) {
            board.fail(name.number(), "a UVa board has 10 rows, and this one has " + board.rows);
        }
        return board.close();
    }
}

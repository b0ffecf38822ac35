package io.puzzleq.files.read.text;

import io.puzzleq.jobs.symbols.GridBuilder;
import io.puzzleq.jobs.symbols.RowLayout;
import io.puzzleq.jobs.symbols.TextRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latest rows of a board that were packed straight from the file's bytes. A plain row has only symbols that the
 * board already has, with nothing or one separator between them. Its text is not kept, because its cells and the layout
 * that these rows share give it back.
 */
final class PlainRows {
    private final GridBuilder builder;
    private int count;
    private @Nullable RowLayout layout;

    PlainRows(GridBuilder builder) {
        this.builder = builder;
    }

    /**
     * Adds lines to the builder for as long as they are plain rows with the layout of the others. Returns how many.
     *
     * @param lineBytes the length of the first line, with its line feed
     */
    int add(byte[] text, int from, int lineBytes, int maxRows) {
        int length = lineBytes - 1;
        boolean endsInSpace = length > 1 && text[from + length - 1] == ' ';
        int cellBytes = endsInSpace ? length - 1 : length;
        byte second = cellBytes > 1 ? text[from + 1] : 0;
        char ownSeparator = second == ' ' || second == ',' || second == '\t' ? (char) second : 0;
        RowLayout own = new RowLayout(ownSeparator, endsInSpace);
        if (count > 0 && !own.equals(layout) || own.lineBytes(builder.cols()) != lineBytes) {
            return 0;
        }
        int added = builder.addPlainRows(text, from, own, maxRows);
        layout = own;
        count += added;
        return added;
    }

    /** Returns the last of these rows, or null if there are none. */
    @Nullable
    TextRow last() {
        return count == 0 ? null : TextRow.of(builder.symbolsOf(builder.rows() - 1));
    }

    /** Appends the rows' text to the list, if there is one, and forgets them. */
    void drainTo(@Nullable List<String> lines) {
        for (int row = builder.rows() - count; lines != null && layout != null && row < builder.rows(); row++) {
            lines.add(layout.format(builder.symbolsOf(row)));
        }
        count = 0;
    }
}

package io.puzzleq.files.read.text;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.RowSeparators;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts a text file into boards, by what its lines look like. */
final class HeuristicBoardSplitter implements BoardSplitter {
    /** After this many lines with no board, the input is refused. */
    private static final int MAX_TITLE_LINES = 1000;

    private final TextSource source;
    private final ReadOptions options;
    private final LineStream lines;
    private final LineClassifier classifier;
    private @Nullable TextBoard rejected;
    private boolean started;
    private @Nullable TextLine countOfCases;
    private long boards;

    HeuristicBoardSplitter(TextSource source, ReadOptions options) {
        this.source = source;
        this.options = options;
        options.notes().recordApplicable(ReadOptions.ONE_BOARD);
        lines = new SpreadsheetLineStream(
                new ArrayLiteralLineStream(new FileLineStream(source, options, false), options.symbols()),
                options.symbols());
        classifier = new LineClassifier(lines, options);
    }

    @Override
    public @Nullable TextBoard next() throws IOException {
        if (rejected != null) {
            addRows(rejected, false);
            rejected = null;
        }
        TextLine top = started ? null : lines.peek();
        started = true;
        if (top != null && classifier.isCountOfCases(top)) {
            countOfCases = lines.take();
        }
        TextBoard board = readBoard();
        if (board != null) {
            boards++;
        } else if (countOfCases != null
                && Objects.requireNonNull(countOfCases.header()).rows() != boards) {
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.COUNT_OF_CASES,
                            location(countOfCases) + ": " + TextRow.trim(countOfCases.text())
                                    + " is read as a count of cases, but " + boards
                                    + (boards == 1 ? " board follows" : " boards follow"),
                            null);
        }
        return board;
    }

    private @Nullable TextBoard readBoard() throws IOException {
        TextLine name = skipToBoard();
        TextLine first = lines.peek();
        if (first == null || first.isEnd()) {
            return name == null || name.role() == TextLine.Role.PROSE && first == null ? null : nameWithoutBoard(name);
        }
        String id = name == null ? null : name.asName();
        char separator = classifier.rowSeparatorOf(first);
        if (separator != RowSeparators.NONE) {
            return splitAt(separator, lines.take(), id);
        }
        boolean flat = classifier.isFlatBoard(first);
        TextLine.Header header =
                !flat && classifier.isHeader(first, null) ? lines.take().header() : null;
        TextBoard board = new TextBoard(first.number(), id, header, options);
        board.selfContained = flat || first.role() == TextLine.Role.ROW && first.gap() == TextLine.Gap.BOUNDARY;
        if (header == null) {
            board.add(lines.take());
        }
        if (!flat) {
            addRows(board, true);
        }
        return board.close();
    }

    /** Returns the last line of the title, if there is one. */
    private @Nullable TextLine skipToBoard() throws IOException {
        TextLine name = null;
        int skipped = 0;
        for (TextLine line = lines.peek(); line != null; line = lines.peek()) {
            if (line.isEnd() ? name != null : !classifier.isName(line, null)) {
                break;
            }
            if (++skipped > MAX_TITLE_LINES) {
                throw new InputException(location(line) + ": no board in 1,000 lines of text");
            }
            name = lines.take().isEnd() ? null : line;
        }
        return name;
    }

    private TextBoard nameWithoutBoard(TextLine name) {
        TextBoard board = new TextBoard(name.number(), null, null, options);
        board.fail(name.number(), UserText.quote(name.asName()) + " is neither a row nor the name of a board below it");
        board.add(name);
        board.selfContained = true;
        return board;
    }

    /**
     * With {@code stopWhenTooLarge}, an oversized board is rejected at once, and its remaining rows are skipped later.
     */
    private void addRows(TextBoard board, boolean stopWhenTooLarge) throws IOException {
        long validUpTo = source.offset();
        long skippedRows = 0;
        while (true) {
            if (board.wantsPlainRow()) {
                lines.copyPlainRowsTo(board);
                validUpTo = source.offset();
            }
            TextLine line = lines.peek();
            if (line == null || endsBoard(line, board)) {
                return;
            }
            if (classifier.isClosingZeros(line, board)) {
                lines.take();
                return;
            }
            board.add(lines.take());
            if (board.error == null) {
                validUpTo = source.offset();
            } else if (stopWhenTooLarge && !board.hasRawRows()) {
                rejected = board;
                return;
            } else if (++skippedRows > Grid.MAX_SIDE) {
                throw InputException.pastLimit(
                        source.name + ":" + board.line
                                + ": a refused board goes on past the limit of 1,000,000 rows, so the rest of the input is not read");
            }
            source.checkSkipped(validUpTo, board.line, "a refused board");
        }
    }

    private boolean endsBoard(TextLine line, TextBoard board) throws IOException {
        if (line.gap() == TextLine.Gap.BOUNDARY && board.rows > 0
                || line.isEnd() && (line.afterBlank() || !isDamagedRow(line, board))) {
            return true;
        }
        if (board.header == null && line.afterBlank()) {
            noteIfInsideSpreadsheet(line, board);
            return true;
        }
        return classifier.isHeader(line, board)
                || classifier.isName(line, board)
                || line.afterBlank() && classifier.rowSeparatorOf(line) != RowSeparators.NONE;
    }

    private void noteIfInsideSpreadsheet(TextLine line, TextBoard above) {
        // A line with separators is longer than its cells. Testing that first spares most boards the search.
        if (line.row().isValid()
                && line.row().cells() == above.width
                && line.role() == TextLine.Role.UNKNOWN
                && line.text().length() > above.width
                && TextRow.trim(line.text()).chars().anyMatch(c -> c == ',' || c == ';' || c == '\t')) {
            options.notes()
                    .add(
                            InputWarnings.Ambiguity.BLANK_ROW,
                            location(line) + ": the blank row above is read as the end of a board",
                            ReadOptions.ONE_BOARD.hint("to read across it"));
        }
    }

    /** An "end" line is a damaged row if the header still promises a row of three cells. */
    private static boolean isDamagedRow(TextLine line, TextBoard board) {
        return board.lacksRows() && line.row().cells() == board.width;
    }

    private TextBoard splitAt(char separator, TextLine line, @Nullable String name) {
        options.notes().rowsSeparatedBy(separator, line.text(), location(line));
        TextBoard board = new TextBoard(line.number(), name, null, options);
        board.selfContained = true;
        String text = options.symbols().includeSpace() ? line.text() : TextRow.trim(line.text());
        for (int start = 0; start < text.length() && (board.error == null || board.hasRawRows()); ) {
            int end = text.indexOf(separator, start);
            String row = text.substring(start, end < 0 ? text.length() : end);
            board.add(new TextLine(
                    line.number(),
                    TextLine.Gap.NONE,
                    TextLine.Role.ROW,
                    row,
                    options.symbols().row(row),
                    null));
            start += row.length() + 1;
        }
        board.keepRawLine(line, separator);
        return board.close();
    }

    private String location(TextLine line) {
        return source.name + ":" + line.number();
    }
}

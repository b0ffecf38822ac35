package io.puzzleq.files.read.text;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.Source;
import io.puzzleq.jobs.options.InputNotes;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.RowSeparators;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts a text file into boards, by what its lines look like. */
final class BoardSplitter implements Splitter {
    /** More lines of prose than this with no board are not a title. */
    private static final int TITLE_LINES = 1000;

    private final Source source;
    private final ReadOptions options;
    private final Lines lines;
    private final LineRoles roles;
    private @Nullable TextBoard refused;
    private boolean started;
    private @Nullable Line countOfCases;
    private long boards;

    BoardSplitter(Source source, ReadOptions options) {
        this.source = source;
        this.options = options;
        lines = new SheetLines(
                new ArrayLines(new FileLines(source, options, false), options.symbols()), options.symbols());
        roles = new LineRoles(lines, options);
    }

    @Override
    public @Nullable TextBoard next() throws IOException {
        if (refused != null) {
            addRows(refused, false);
            refused = null;
        }
        Line top = started ? null : lines.peek();
        started = true;
        if (top != null && roles.isCountOfCases(top)) {
            countOfCases = lines.take();
        }
        TextBoard board = readBoard();
        if (board != null) {
            boards++;
        } else if (countOfCases != null
                && Objects.requireNonNull(countOfCases.header()).rows() != boards) {
            options.notes()
                    .add(
                            InputNotes.Doubt.COUNT_OF_CASES,
                            place(countOfCases) + ": " + TextRow.trim(countOfCases.text())
                                    + " is read as a count of cases, but " + boards
                                    + (boards == 1 ? " board follows" : " boards follow"),
                            null);
        }
        return board;
    }

    private @Nullable TextBoard readBoard() throws IOException {
        Line name = skipToBoard();
        Line first = lines.peek();
        if (first == null || first.isEnd()) {
            return name == null || name.role() == Line.Role.PROSE && first == null ? null : nameWithoutBoard(name);
        }
        String id = name == null ? null : name.asName();
        char mark = roles.rowBreakOf(first);
        if (mark != RowSeparators.NONE) {
            return splitAt(mark, lines.take(), id);
        }
        boolean flat = roles.isFlatBoard(first);
        Line.Header header = !flat && roles.isHeader(first, null) ? lines.take().header() : null;
        TextBoard board = new TextBoard(first.number(), id, header, options);
        board.standsAlone = flat || first.role() == Line.Role.ROW && first.gap() == Line.Gap.WALL;
        if (header == null) {
            board.add(lines.take());
        }
        if (!flat) {
            addRows(board, true);
        }
        return board.close();
    }

    /** Returns the last line of the title, if there is one. */
    private @Nullable Line skipToBoard() throws IOException {
        Line name = null;
        int skipped = 0;
        for (Line line = lines.peek(); line != null; line = lines.peek()) {
            if (line.isEnd() ? name != null : !roles.isName(line, null)) {
                break;
            }
            if (++skipped > TITLE_LINES) {
                throw new InputException(place(line) + ": no board in 1,000 lines of text");
            }
            name = lines.take().isEnd() ? null : line;
        }
        return name;
    }

    private TextBoard nameWithoutBoard(Line name) {
        TextBoard board = new TextBoard(name.number(), null, null, options);
        board.fail(name.number(), UserText.quote(name.asName()) + " is neither a row nor the name of a board below it");
        board.add(name);
        board.standsAlone = true;
        return board;
    }

    /** With {@code stopWhenTooLarge}, a refusal doesn't wait for the rest of its board. */
    private void addRows(TextBoard board, boolean stopWhenTooLarge) throws IOException {
        long soundUpTo = source.offset();
        long skippedRows = 0;
        for (Line line = lines.peek(); line != null && !endsBoard(line, board); line = lines.peek()) {
            if (roles.isClosingZeros(line, board)) {
                lines.take();
                return;
            }
            board.add(lines.take());
            if (board.problem == null) {
                soundUpTo = source.offset();
            } else if (stopWhenTooLarge && !board.isKept()) {
                refused = board;
                return;
            } else if (++skippedRows > Grid.MAX_SIDE) {
                throw InputException.pastLimit(
                        source.name + ":" + board.line
                                + ": a refused board goes on past the limit of 1,000,000 rows, so the rest of the input is not read");
            }
            source.checkSkipped(soundUpTo, board.line, "a refused board");
        }
    }

    private boolean endsBoard(Line line, TextBoard board) throws IOException {
        if (line.gap() == Line.Gap.WALL && board.rows > 0
                || line.isEnd() && (line.afterBlank() || !splitsAmidRows(line, board))) {
            return true;
        }
        if (board.header == null && line.afterBlank()) {
            noteIfInsideASheet(line, board);
            return true;
        }
        return roles.isHeader(line, board)
                || roles.isName(line, board)
                || line.afterBlank() && roles.rowBreakOf(line) != RowSeparators.NONE;
    }

    private void noteIfInsideASheet(Line line, TextBoard above) {
        if (line.row().isValid()
                && line.row().cells() == above.width
                && line.role() == Line.Role.UNKNOWN
                && TextRow.trim(line.text()).chars().anyMatch(c -> c == ',' || c == ';' || c == '\t')) {
            options.notes()
                    .add(
                            InputNotes.Doubt.BLANK_ROW,
                            place(line) + ": the blank row above is read as the end of a board",
                            ReadOptions.ONE_BOARD.hint("to read across it"));
        }
    }

    /** An "end" where a header still promises a row of three cells is a damaged row. */
    private static boolean splitsAmidRows(Line line, TextBoard board) {
        return board.lacksRows() && line.row().cells() == board.width;
    }

    private TextBoard splitAt(char mark, Line line, @Nullable String name) {
        options.notes().rowsPartedBy(mark, line.text(), place(line));
        TextBoard board = new TextBoard(line.number(), name, null, options);
        board.standsAlone = true;
        String text = options.symbols().includeSpace() ? line.text() : TextRow.trim(line.text());
        for (int start = 0; start < text.length() && (board.problem == null || board.isKept()); ) {
            int end = text.indexOf(mark, start);
            String row = text.substring(start, end < 0 ? text.length() : end);
            board.add(new Line(
                    line.number(),
                    Line.Gap.NONE,
                    Line.Role.ROW,
                    row,
                    options.symbols().row(row),
                    null));
            start += row.length() + 1;
        }
        board.cameAs(line, mark);
        return board.close();
    }

    private String place(Line line) {
        return source.name + ":" + line.number();
    }
}

package io.puzzleq.files.read.text;

import io.puzzleq.files.input.InputException;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.UserText;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns arrays, as NumPy, Python, MATLAB and C print them, into rows. Other lines pass through unchanged. */
final class ArrayLiteralLineStream extends LineStream {
    /*
     * A row ends at its closing bracket, at a semicolon, or with a string of several cells. It also ends with its line,
     * unless it has brackets of its own, because NumPy wraps long rows. A bracket that encloses rows ends a board.
     */

    /** Matches an opening such as {@code grid = np.array([[}, up to the first cell or the line's end. */
    private static final Pattern OPENING =
            Pattern.compile("(?:^|[=(])\\h*+([\\[{][\\[{\\h]*+)['\"]?([^\\h,;'\"\\]}]*+)");

    private static final Pattern ALLOWED_SUFFIX = Pattern.compile("[\\h,;)]*+(\\w++=.*)?");
    private static final int MAX_OPENING_OFFSET = 200;

    private final LineStream lines;
    private final CellSymbols symbols;
    private final StringBuilder cells = new StringBuilder();
    private TextLine.Gap gap = TextLine.Gap.NONE;
    private @Nullable TextLine last;
    private int depth;
    /** The depth at which this array has its cells, or 0 before the first. */
    private int cellDepth;
    /** The rows that have ended since the last bracket opened. */
    private int rowsInBracket;

    private boolean boardIsOpen;

    ArrayLiteralLineStream(LineStream lines, CellSymbols symbols) {
        this.lines = lines;
        this.symbols = symbols;
    }

    @Override
    boolean readMore() throws IOException {
        if (lines.peek() == null) {
            if (depth > 0 && last != null) {
                failUnclosedArray(last);
            }
            return false;
        }
        TextLine line = lines.take();
        if (depth > 0 && last != null && line.gap() == TextLine.Gap.BOUNDARY) {
            failUnclosedArray(last);
        }
        int start = depth > 0 ? 0 : line.row().isValid() ? -1 : openingIn(line.text());
        if (depth == 0 && line.gap().compareTo(gap) > 0) {
            gap = line.gap();
        }
        if (start < 0) {
            emit(
                    gap == line.gap()
                            ? line
                            : new TextLine(line.number(), gap, line.role(), line.text(), line.row(), line.bytes()));
            gap = TextLine.Gap.NONE;
        } else {
            last = line;
            scan(line, start);
        }
        return true;
    }

    @Override
    void readPlainRows(TextBoard board) throws IOException {
        if (depth == 0 && gap == TextLine.Gap.NONE) {
            lines.copyPlainRowsTo(board);
        }
    }

    private int openingIn(String text) {
        Matcher opening = OPENING.matcher(text).region(0, Math.min(text.length(), MAX_OPENING_OFFSET));
        if (!opening.find()) {
            return -1;
        }
        boolean cellFollows = opening.group(2).isEmpty()
                ? opening.end() == text.length() || symbols.includeSpace()
                : symbols.row(opening.group(2)).isValid();
        // A title such as "[1] Easy" has one cell in its bracket.
        boolean numbered = text.startsWith("]", opening.end())
                        && opening.group(1).length() == 1
                        && opening.group(2).length() == 1
                || text.startsWith(",]", opening.end());
        return cellFollows && !numbered ? opening.start(1) : -1;
    }

    private void scan(TextLine line, int start) throws InputException {
        String text = line.text();
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            int quoteEnd = c == '"' || c == '\'' ? text.indexOf(c, at + 1) : -1;
            if (quoteEnd > 0) {
                addString(line, text.substring(at + 1, quoteEnd));
                at = quoteEnd;
            } else if (c == '[' || c == '{') {
                open(line);
            } else if (c == ';') {
                endRow(line);
            } else if (c != ']' && c != '}') {
                cells.append(symbols.includeSpace() && c == ' ' ? "" : c);
            } else if (close(line, text, at + 1)) {
                return;
            }
        }
        if (depth == 1) {
            endRow(line);
        } else if (!symbols.includeSpace()) {
            cells.append(' ');
        }
        if (cells.length() > FileLineStream.MAX_LINE_BYTES) {
            failUnclosedArray(line);
        }
    }

    private void addString(TextLine line, String string) {
        cells.append(string);
        if (symbols.row(string).cells() > 1) {
            endRow(line);
        }
    }

    private void open(TextLine line) {
        if (cellDepth > 0 && depth >= cellDepth
                || !TextRow.trim(cells.toString()).isEmpty()) {
            failUnclosedArray(line);
        }
        if (depth == 1) {
            gap = boardIsOpen ? gap : TextLine.Gap.BOUNDARY;
        }
        cells.setLength(0);
        rowsInBracket = 0;
        depth++;
    }

    /** Returns true if the line has no more to read. */
    private boolean close(TextLine line, String text, int rest) {
        boolean heldRows = rowsInBracket > 0;
        endRow(line);
        rowsInBracket = 1;
        depth--;
        boolean lineEnds = depth == 0
                && !text.substring(rest, Math.min(text.length(), rest + 8)).matches("[\\h,]*[\\[{].*");
        if (lineEnds
                && !ALLOWED_SUFFIX.matcher(text).region(rest, text.length()).matches()) {
            emitError(
                    line,
                    text.substring(rest),
                    "the array has " + UserText.quote(text.substring(rest).strip()) + " after it");
        }
        if (heldRows) {
            gap = TextLine.Gap.BOUNDARY;
            boardIsOpen = false;
        }
        cellDepth = depth == 0 ? 0 : cellDepth;
        return lineEnds;
    }

    private void endRow(TextLine line) {
        String row = symbols.includeSpace() ? cells.toString().replace(",", "") : TextRow.trim(cells.toString());
        cells.setLength(0);
        if (!row.isEmpty()) {
            emit(line.asRow(gap, row, symbols.row(row)));
            gap = TextLine.Gap.NONE;
            cellDepth = Math.max(cellDepth, depth);
            rowsInBracket++;
            boardIsOpen = true;
        }
    }

    /** Adds an error, because rows may be missing and the board must not be accepted as complete. */
    private void failUnclosedArray(TextLine line) {
        endRow(line);
        emitError(line, "[", "a bracket before here is never closed");
        gap = TextLine.Gap.BOUNDARY;
        depth = 0;
        cellDepth = 0;
        boardIsOpen = false;
    }

    private void emitError(TextLine line, String text, String message) {
        emit(line.asRow(gap, text, TextRow.of("").withError(message)));
        gap = TextLine.Gap.NONE;
    }
}

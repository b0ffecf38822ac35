package io.puzzleq.files.read.text;

import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.RowSeparators;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells names, headers and case counts from rows; docs/reference/input-files.md has the rules. An ambiguous line is a row, because a
 * bad row is reported, while a row that is mistaken for something else would silently change an answer. Each method
 * classifies the next line, and is given the board that is being read, if any.
 */
final class LineClassifier {
    private static final Pattern ZEROS = Pattern.compile("0([\\h,;]+0)?");
    private static final int MAX_LOOKAHEAD_ROWS = 1000;

    private final LineStream lines;
    private final ReadOptions options;
    private final CellSymbols symbols;

    LineClassifier(LineStream lines, ReadOptions options) {
        this.lines = lines;
        this.options = options;
        symbols = options.symbols();
    }

    /** Returns the line after the one this far ahead, or null if a boundary separates them. */
    private @Nullable TextLine below(int ahead) throws IOException {
        TextLine next = lines.peek(ahead + 1);
        return next == null || next.gap() == TextLine.Gap.BOUNDARY ? null : next;
    }

    /** Applies only to a file's first line. */
    boolean isCountOfCases(TextLine line) throws IOException {
        TextLine.Header number = line.header();
        TextLine next = number == null || number.hasBoth() ? null : lines.peek(1);
        if (number == null || next == null) {
            return false;
        }
        int width = next.row().cells();
        if (line.row().isValid() && next.row().isValid() && width == line.row().cells()) {
            return false;
        }
        if (next.gap() == TextLine.Gap.BOUNDARY || isHeader(next, 1, null)) {
            return true;
        }
        if (!next.row().isValid()) {
            return isName(next, 1, null) || RowSeparators.of(next.text(), next.row(), symbols) != RowSeparators.NONE;
        }
        if (width == number.rows()) {
            return anotherBoardFollows(width);
        }
        boolean mayBeADamagedRow = line.row().isValid() || line.row().cells() == width;
        return next.afterBlank() || !mayBeADamagedRow || number.rows() == 1 && width > 2;
    }

    /**
     * If a second board with no header follows, the first line's number is a count of cases, even though it equals the
     * first board's side.
     */
    private boolean anotherBoardFollows(int side) throws IOException {
        TextLine after = side > MAX_LOOKAHEAD_ROWS ? null : lines.peek(side + 1);
        return after != null
                && after.afterBlank()
                && after.row().isValid()
                && after.row().cells() > 1
                && !isHeader(after, side + 1, null)
                && !isZeros(after)
                && !Objects.requireNonNull(lines.peek(side)).afterBlank();
    }

    boolean isHeader(TextLine line, @Nullable TextBoard open) throws IOException {
        return isHeader(line, 0, open);
    }

    private boolean isHeader(TextLine line, int ahead, @Nullable TextBoard open) throws IOException {
        TextLine.Header header = line.header();
        TextLine next = header == null ? null : lines.peek(ahead + 1);
        boolean aboveRows = next != null && next.row().isValid();
        if (header == null
                || next != null
                        && aboveRows
                        && line.row().isValid()
                        && next.row().cells() == line.row().cells()) {
            return header != null && next != null && isHeaderOfStates(line, header, next, open);
        }
        if (open == null || open.header == null && open.width == 0) {
            // A first line of ones and zeros that would be a huge header is read as a short row, which gives a clearer
            // error.
            return line.row().isValid()
                    ? aboveRows
                            && !(next != null && next.afterBlank() && next.row().cells() != header.cols())
                            && (header.hasBoth() || header.rows() <= Grid.MAX_SIDE)
                    : aboveRows || header.hasBoth();
        }
        if (open.header != null && !open.lacksRows()) {
            return aboveRows;
        }
        long width = open.header == null ? open.width : open.header.cols();
        return aboveRows
                && next != null
                && next.row().cells() == header.cols()
                && header.hasBoth()
                && line.row().cells() != width;
    }

    /**
     * With more than two states, "3 2" above rows of two cells could be one of those rows. It is a header if the rows
     * have no spaces, or if it follows a complete board that had a header.
     */
    private boolean isHeaderOfStates(TextLine line, TextLine.Header header, TextLine next, @Nullable TextBoard open) {
        boolean startsABoard = open == null || open.header != null && !open.lacksRows();
        if (!startsABoard
                || !header.hasBoth()
                || header.cols() != 2
                || next.row().cells() != 2) {
            return false;
        }
        if (open != null || TextRow.trim(next.text()).length() == 2) {
            return true;
        }
        options.notes()
                .add(
                        InputWarnings.Ambiguity.HEADER_OR_ROW,
                        "line " + line.number()
                                + " is read as a row, though it could be a header; if it is one, remove it",
                        null);
        return false;
    }

    /** Online judges end their input with a line of zeros. If more rows follow, that line is a surplus row instead. */
    boolean isClosingZeros(TextLine line, TextBoard open) throws IOException {
        if (open.header == null || open.lacksRows() || !isZeros(line)) {
            return false;
        }
        TextLine next = below(0);
        return next == null || !next.row().isValid() || isHeader(next, 1, null);
    }

    private static boolean isZeros(TextLine line) {
        return line.row().cells() <= 3
                && ZEROS.matcher(TextRow.trim(line.text())).matches();
    }

    boolean isName(TextLine line, @Nullable TextBoard open) throws IOException {
        return isName(line, 0, open);
    }

    private boolean isName(TextLine line, int ahead, @Nullable TextBoard open) throws IOException {
        if (line.role() == TextLine.Role.PROSE) {
            return true;
        }
        if (!line.looksLikeName(symbols)) {
            return false;
        }
        TextLine next = below(ahead);
        boolean underRows = open != null && !line.afterBlank();
        TextRow above = open != null && underRows ? open.lastValidRow() : null;
        if (above != null && line.beginsWithRowLike(above, symbols)
                || next != null && !next.afterBlank() && line.beginsWithRowLike(next.row(), symbols)) {
            return false;
        }
        boolean aboveHeader =
                next != null && next.header() != null && !next.row().isValid();
        if (open != null && open.lacksRows() && !aboveHeader) {
            return false;
        }
        if (next != null && next.row().isValid()) {
            return next.row().cells() != line.row().cells();
        }
        // With no row below, a line right under a board is its damaged last row, unless it is the first line of a
        // longer title.
        return !underRows
                || aboveHeader
                || next == null && lines.peek(ahead + 1) != null
                || next != null && !next.isEnd() && line.row().cells() != Objects.requireNonNull(open).width;
    }

    /**
     * Returns the row separator if the line is a whole board. In the first of several ordinary rows, such a character
     * is an error instead.
     */
    char rowSeparatorOf(TextLine line) throws IOException {
        char separator = line.role() == TextLine.Role.ROW
                ? RowSeparators.NONE
                : RowSeparators.of(line.text(), line.row(), symbols);
        TextLine next = separator == RowSeparators.NONE ? null : lines.peek(1);
        boolean abovePlainRow = next != null
                && !next.afterBlank()
                && next.row().isValid()
                && RowSeparators.of(next.text(), next.row(), symbols) == RowSeparators.NONE;
        return abovePlainRow && !line.row().isValid() ? RowSeparators.NONE : separator;
    }

    boolean isFlatBoard(TextLine line) {
        Size size = options.find(ReadOptions.SIZE);
        if (size == null || size.rows() == 1) {
            return false;
        }
        int cells = line.row().cells();
        return cells == size.cells() || cells > size.cols() && line.header() == null;
    }
}

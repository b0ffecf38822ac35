package io.puzzleq.files.read.text;

import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Removes the row of column labels and the index column that pandas and R write. Other lines pass through unchanged.
 */
final class SpreadsheetLineStream extends LineStream {
    private static final Pattern TOKEN = Pattern.compile("\\[[\\d,]+]|[^\\h,;\"]+");
    private static final Pattern NUMBERED = Pattern.compile("(\\D*)([01])(\\D*)");
    private static final Pattern INDEX = Pattern.compile("\\h*(\"[^\"]*\"|\\[\\d+,]|[^\\h,;\"]+)(\\h*[,;]|\\h)");

    private final LineStream lines;
    private final CellSymbols symbols;
    private boolean underRow;
    private boolean inSheet;
    private boolean indexed;
    private long lastIndex;

    SpreadsheetLineStream(LineStream lines, CellSymbols symbols) {
        this.lines = lines;
        this.symbols = symbols;
    }

    @Override
    boolean readMore() throws IOException {
        if (lines.peek() == null) {
            return false;
        }
        TextLine line = lines.take();
        boolean continuesIndex =
                indexed && line.gap() == TextLine.Gap.BLANK && indexOf(line) > 0 && indexOf(line) == lastIndex + 1;
        inSheet &= !line.afterBlank() || continuesIndex;
        if (inSheet) {
            emit(inSheet(line, TextLine.Gap.NONE));
        } else if ((!underRow || line.afterBlank()) && isLabels(line)) {
            inSheet = true;
            emit(inSheet(lines.take(), line.gap()));
        } else {
            emit(line);
        }
        underRow = line.row().isValid();
        return true;
    }

    @Override
    void readPlainRows(TextBoard board) throws IOException {
        if (underRow && !inSheet) {
            lines.copyPlainRowsTo(board);
        }
    }

    private TextLine inSheet(TextLine line, TextLine.Gap gap) {
        lastIndex = indexOf(line);
        String cells = indexed ? withoutIndex(line) : line.text();
        return line.asRow(gap, cells, indexed ? symbols.row(cells) : line.row());
    }

    /** Returns the line's value in the index column, or -1 if that is not a number. */
    private static long indexOf(TextLine line) {
        Matcher index = INDEX.matcher(line.text());
        String digits = index.lookingAt() ? index.group(1).replace("\"", "") : "";
        return digits.matches("\\d{1,9}") ? Long.parseLong(digits) : -1;
    }

    private static String withoutIndex(TextLine line) {
        Matcher index = INDEX.matcher(line.text());
        return index.lookingAt() ? line.text().substring(index.end()) : line.text();
    }

    /**
     * Labels are consecutive, or follow an empty corner cell. Fewer than four bare numbers could be a damaged row
     * instead.
     */
    private boolean isLabels(TextLine line) throws IOException {
        boolean hasEmptyCorner = line.row().indent() == 1;
        TextLine next =
                line.role() == TextLine.Role.ROW || line.row().isValid() && !hasEmptyCorner ? null : lines.peek();
        if (next == null
                || next.afterBlank() && (!hasEmptyCorner || line.row().isValid())
                || next.row().indent() > 0
                || line.row().cells() > Grid.MAX_SIDE) {
            return false;
        }
        List<String> labels =
                TOKEN.matcher(line.text()).results().map(MatchResult::group).toList();
        long below = TOKEN.matcher(next.text()).results().count();
        boolean bareNumbers = labels.get(0).matches("\\d");
        indexed = below == labels.size() + 1;
        if (hasEmptyCorner && indexed) {
            return areConsecutive(labels)
                    ? !line.row().isValid() || next.text().startsWith("0")
                    : labels.stream().noneMatch(label -> symbols.row(label).isValid());
        }
        int minLabels = !bareNumbers ? 2 : indexed ? 3 : 4;
        return (indexed || below == labels.size()) && labels.size() >= minLabels && areConsecutive(labels);
    }

    /** Whether the labels count up, as 0, 1, 2 or V1, V2, V3 do. */
    private static boolean areConsecutive(List<String> labels) {
        Matcher first = NUMBERED.matcher(labels.get(0));
        if (!first.matches()) {
            return false;
        }
        int start = Integer.parseInt(first.group(2));
        return IntStream.range(0, labels.size())
                .allMatch(i -> labels.get(i).equals(first.group(1) + (start + i) + first.group(3)));
    }
}

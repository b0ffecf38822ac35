package io.puzzleq.jobs.symbols;

import java.util.regex.Pattern;

/** Finds the character that separates the rows of a board that is written on one line. */
public final class RowSeparators {
    public static final char NONE = 0;

    private static final Pattern SPACE_BETWEEN_CELLS = Pattern.compile("[^;\\h\"]\"?\\h++\"?[^;\\h\"]");

    private RowSeparators() {}

    /**
     * Whether semicolons separate rows. They usually separate cells, unless spaces do that, as in MATLAB's {@code 0 1;
     * 1 1}.
     */
    public static boolean areSemicolons(String line) {
        int last = line.lastIndexOf(';');
        return last > 0
                && line.indexOf(' ') >= 0
                && TextRow.trim(line).indexOf(';') >= 0
                && SPACE_BETWEEN_CELLS.matcher(line).find();
    }

    /** @param row the same line, parsed as one row */
    public static char of(String line, TextRow row, CellSymbols symbols) {
        if (row.isValid()) {
            return !symbols.includeSpace() && areSemicolons(line) ? ';' : NONE;
        }
        if (line.indexOf('|') >= 0) {
            return '|';
        }
        for (char separator : new char[] {';', '/'}) {
            int first = line.indexOf(separator);
            if (first > 0 && TextRow.trim(line.substring(first + 1)).length() > 0) {
                TextRow start = symbols.row(line.substring(0, first));
                // Two digits with a comma between them are one decimal number, and not a row.
                if (start.isValid() && start.cells() > (line.lastIndexOf(',', first) < 0 ? 1 : 2)) {
                    return separator;
                }
            }
        }
        return NONE;
    }
}

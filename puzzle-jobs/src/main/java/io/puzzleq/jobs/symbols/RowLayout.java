package io.puzzleq.jobs.symbols;

/**
 * How a line of text lays out a row whose cells are single ASCII symbols.
 *
 * @param separator stands between every two cells, or is 0 if nothing does
 */
public record RowLayout(char separator, boolean endsInSpace) {
    int cellBytes(int cols) {
        return separator == 0 ? cols : 2 * cols - 1;
    }

    /** Includes the line feed. */
    public int lineBytes(int cols) {
        return cellBytes(cols) + (endsInSpace ? 2 : 1);
    }

    /** Returns the line for these symbols, without its line feed. */
    public String format(String symbols) {
        StringBuilder line = new StringBuilder();
        for (int col = 0; col < symbols.length(); col++) {
            if (separator != 0 && col > 0) {
                line.append(separator);
            }
            line.append(symbols.charAt(col));
        }
        return line.append(endsInSpace ? " " : "").toString();
    }
}

package io.puzzleq.jobs.symbols;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.jobs.text.Utf8Bytes;
import io.puzzleq.solver.Grid;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of text, split into cells.
 *
 * @param symbols the cells in upper case; complete only if there is no error
 * @param cells how many cells the line splits into, valid or not
 * @param indent the number of empty spreadsheet cells before the first cell
 * @param trailing the number of empty spreadsheet cells after the last cell
 * @param error why the line is not a row, as in "cell 3 is 'q', which ..."
 */
public record TextRow(
        String symbols,
        int cells,
        int indent,
        int trailing,
        @Nullable String error) {
    private static final String NO_SYMBOL = "not a cell symbol";
    private static final char[] SYMBOLS = new char[128];
    private static final Pattern ZERO = Pattern.compile("(?i)[+-]?0(\\.0*(e[+-]?0+)?|e[+-]0+)|false");
    private static final Pattern ONE = Pattern.compile("(?i)\\+?1(\\.0*(e[+-]?0+)?|e[+-]0+)|true");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=\\d),(?=\\d)");

    static {
        SYMBOLS[Cells.HOLE_SYMBOL] = Cells.HOLE_SYMBOL;
        for (Kind kind : Kinds.ALL) {
            for (char symbol : String.join("", kind.pairs()).toCharArray()) {
                SYMBOLS[symbol] = symbol;
                SYMBOLS[Character.toLowerCase(symbol)] = symbol;
            }
        }
    }

    /** Returns the character as a cell symbol, or 0 if it is not one. */
    public static char symbol(char c) {
        return c < SYMBOLS.length ? SYMBOLS[c] : 0;
    }

    /** Quotes count as separators, because spreadsheets may put them around every cell. */
    public static boolean isSeparator(char c) {
        return c == ' ' || endsCell(c) || c == '"' || c > 127 && isWideSpace(c);
    }

    public static boolean isWideSpace(char c) {
        return Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
    }

    private static boolean endsCell(char c) {
        return c == ',' || c == ';' || c == '\t';
    }

    /** Removes separators from both ends of the line. */
    public static String trim(String line) {
        int start = 0;
        int end = line.length();
        while (start < end && isSeparator(line.charAt(start))) {
            start++;
        }
        while (end > start && isSeparator(line.charAt(end - 1))) {
            end--;
        }
        return line.substring(start, end);
    }

    public static TextRow parse(String line) {
        if (isOnlySymbols(line)) {
            return of(line);
        }
        String text = trim(line);
        int indent = 0;
        for (int i = 0; i < line.length() && isSeparator(line.charAt(i)); i++) {
            indent += endsCell(line.charAt(i)) ? 1 : 0;
        }
        int trailing = 0;
        for (int i = line.length() - 1; !text.isEmpty() && isSeparator(line.charAt(i)); i--) {
            trailing += endsCell(line.charAt(i)) ? 1 : 0;
        }
        TextRow bare = parseTrimmed(text);
        return indent + trailing == 0 ? bare : new TextRow(bare.symbols, bare.cells, indent, trailing, bare.error);
    }

    /**
     * Also accepts the digits below {@code states}. It parses the line with ones in their place, and then restores
     * them.
     */
    public static TextRow parse(String line, int states) {
        TextRow row = parse(line);
        if (states == 2 || row.isValid()) {
            return row;
        }
        TextRow asOnes = parse(line.replaceAll("[2-" + (states - 1) + "]", "1"));
        String nonZeroDigits = line.replaceAll("[^1-9]", "");
        char[] symbols = asOnes.symbols.toCharArray();
        if (!asOnes.isValid() || asOnes.symbols.chars().filter(c -> c == '1').count() != nonZeroDigits.length()) {
            return asOnes.isValid() ? row : asOnes;
        }
        for (int at = 0, next = 0; at < symbols.length; at++) {
            symbols[at] = symbols[at] == '1' ? nonZeroDigits.charAt(next++) : symbols[at];
        }
        return new TextRow(new String(symbols), asOnes.cells, asOnes.indent, asOnes.trailing, null);
    }

    /** A fast path for the usual row with no separators. A row with a zero or a one could also be a number, such as 1.0. */
    private static boolean isOnlySymbols(String line) {
        int mismatches = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            mismatches |= c ^ SYMBOLS[c & 127] | c - 1 >>> 31;
        }
        return mismatches == 0 && !line.isEmpty() && cell(line, 0, line.length()) == 0;
    }

    private static TextRow parseTrimmed(String text) {
        if (tokenEnd(text, 0) < text.length()) {
            String symbols = evenlySpaced(text.toCharArray());
            return symbols == null ? split(text, true) : of(symbols);
        }
        char number = cell(text, 0, text.length());
        return number != 0 ? of(String.valueOf(number)) : parseUnseparated(text);
    }

    public static TextRow of(String symbols) {
        return new TextRow(symbols, symbols.length(), 0, 0, null);
    }

    public TextRow withError(String message) {
        return new TextRow("", cells, indent, trailing, message);
    }

    /**
     * A fast path for the usual row, which has the same single separator between all symbols. It is quick even before
     * the JIT compiles it. Returns null for any other row.
     */
    private static @Nullable String evenlySpaced(char[] text) {
        char separator = text[1];
        if (text.length % 2 == 0 || !isSeparator(separator)) {
            return null;
        }
        char[] symbols = new char[text.length / 2 + 1];
        for (int at = 0; at < text.length; at += 2) {
            char symbol = SYMBOLS[text[at] & 127];
            if (symbol == 0 || text[at] > 127 || at > 0 && text[at - 1] != separator) {
                return null;
            }
            symbols[at >> 1] = symbol;
        }
        return new String(symbols);
    }

    private static TextRow parseUnseparated(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (symbol(text.charAt(i)) == 0) {
                return new TextRow(
                        "",
                        text.codePointCount(0, text.length()),
                        0,
                        0,
                        badCellMessage(i + 1, Character.toString(text.codePointAt(i)), NO_SYMBOL));
            }
        }
        return of(text.toUpperCase(Locale.ROOT));
    }

    private static TextRow split(String text, boolean mayHaveDecimalCommas) {
        StringBuilder symbols = new StringBuilder(Math.min(text.length() / 2 + 1, Grid.MAX_SIDE));
        String error = null;
        int cells = 0;
        int commas = 0;
        for (int at = 0; at < text.length() && cells <= 2 * Grid.MAX_SIDE; ) {
            int end = tokenEnd(text, at);
            cells++;
            if (error == null) {
                char cell = cell(text, at, end);
                symbols.append(cell);
                error = cell == 0 ? badCellMessage(cells, text.substring(at, end), NO_SYMBOL) : null;
            }
            int ends = 0;
            for (at = end; at < text.length() && isSeparator(text.charAt(at)); at++) {
                ends += endsCell(text.charAt(at)) ? 1 : 0;
                commas += text.charAt(at) == ',' ? 1 : 0;
            }
            if (ends > 1 && error == null) {
                error = "cell " + (cells + 1) + " is empty";
            }
        }
        // Commas beside another separator, as in 0,0;1,0, are decimal commas.
        if (mayHaveDecimalCommas && commas > 0 && commas < cells - 1) {
            return split(DECIMAL_COMMA.matcher(text).replaceAll("."), false);
        }
        return new TextRow(symbols.toString(), cells, 0, 0, error);
    }

    private static int tokenEnd(String text, int start) {
        int end = start;
        while (end < text.length() && !isSeparator(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static char cell(String text, int start, int end) {
        if (end - start <= 1) {
            return end == start ? 0 : symbol(text.charAt(start));
        }
        // Every spelling of a number starts with a digit, a sign or the first letter of true or false.
        if ("01+-tTfF".indexOf(text.charAt(start)) < 0) {
            return 0;
        }
        if (ZERO.matcher(text).region(start, end).matches()) {
            return '0';
        }
        return ONE.matcher(text).region(start, end).matches() ? '1' : 0;
    }

    static String badCellMessage(int cell, String token, String what) {
        return Utf8Bytes.firstUndecodable(token) >= 0
                ? "cell " + cell + " has " + Utf8Bytes.NOT_UTF_8
                : "cell " + cell + " is " + UserText.quote(token) + ", which is " + what;
    }

    /**
     * Returns the number of an empty cell at either end of this row, where another row of the spreadsheet has a value.
     * Returns 0 if there is none.
     */
    public int emptyCellBeside(TextRow other) {
        if (indent > other.indent) {
            return 1;
        }
        return indent == other.indent && cells < other.cells && cells + trailing >= other.cells ? cells + 1 : 0;
    }

    public boolean isValid() {
        return error == null;
    }
}

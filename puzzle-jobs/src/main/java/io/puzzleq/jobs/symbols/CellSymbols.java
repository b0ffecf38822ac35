package io.puzzleq.jobs.symbols;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.text.UserText;
import org.jspecify.annotations.Nullable;

/**
 * The symbols for 0 and 1 in text: either any pair of the job's kind, or two custom symbols that the user named.
 *
 * @param states digits below this are cells too. With 2 states, higher digits can only be part of a header
 */
public record CellSymbols(int zero, int one, int states) {
    public static final CellSymbols KIND_DEFAULTS = new CellSymbols(-1, -1, 2);

    /** Chat programs add this character to some emoji. */
    private static final String VARIATION_SELECTOR = "\uFE0F";

    /** Returns null unless the text is two different characters. */
    public static @Nullable CellSymbols parse(String text) {
        int[] pair = text.replace(VARIATION_SELECTOR, "").codePoints().toArray();
        return pair.length == 2 && pair[0] != pair[1] && text.chars().noneMatch(Character::isISOControl)
                ? new CellSymbols(pair[0], pair[1], 2)
                : null;
    }

    public boolean areCustom() {
        return zero >= 0;
    }

    public boolean includeSpace() {
        return zero == ' ' || one == ' ';
    }

    public CellSymbols withStates(int count) {
        return new CellSymbols(zero, one, count);
    }

    /**
     * Whether the character is a cell symbol. The hole symbol doesn't count, because titles contain it as often as rows
     * do.
     */
    public boolean include(int codePoint) {
        return areCustom()
                ? digit(codePoint) != 0
                : codePoint < 128 && codePoint != Cells.HOLE_SYMBOL && TextRow.symbol((char) codePoint) != 0
                        || codePoint >= '2' && codePoint < '0' + states;
    }

    private char digit(int codePoint) {
        if (codePoint == zero || codePoint == one) {
            return codePoint == zero ? '0' : '1';
        }
        int plain = Character.isSpaceChar(codePoint) ? ' ' : Character.toUpperCase(codePoint);
        return plain == Character.toUpperCase(zero) ? '0' : plain == Character.toUpperCase(one) ? '1' : 0;
    }

    /** Replaces custom symbols with digits. */
    public String toDigits(String text) {
        if (!areCustom()) {
            return text;
        }
        StringBuilder digits = new StringBuilder(text.length());
        text.replace(VARIATION_SELECTOR, "")
                .codePoints()
                .forEach(c -> digits.appendCodePoint(include(c) ? digit(c) : c));
        return digits.toString();
    }

    /** Parses a line as a row, in which custom symbols become digits. */
    public TextRow row(String line) {
        TextRow row = TextRow.parse(toDigits(line), areCustom() ? 2 : states);
        if (!areCustom()) {
            return row;
        }
        int cell = 1;
        for (int at = 0; at < line.length(); at = line.offsetByCodePoints(at, 1)) {
            int c = line.codePointAt(at);
            if (include(c) || c == Cells.HOLE_SYMBOL) {
                cell++;
            } else if (!TextRow.isSeparator(line.charAt(at)) && !line.startsWith(VARIATION_SELECTOR, at)) {
                return row.withError(TextRow.badCellMessage(
                        cell, Character.toString(c), "neither of " + UserText.quote(toString())));
            }
        }
        return row;
    }

    @Override
    public String toString() {
        return areCustom() ? Character.toString(zero) + Character.toString(one) : "";
    }
}

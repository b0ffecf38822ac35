package io.puzzleq.files.read.text;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.model.Kinds;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A line of a text file that is not blank, or a row of a printed array.
 *
 * @param bytes the line as it came, if that is not UTF-8
 */
record TextLine(long number, Gap gap, Role role, String text, TextRow row, byte @Nullable [] bytes) {
    private static final Pattern HEADER = Pattern.compile("([1-9]\\d{0,30})(?:[\\h,;\"]+([1-9]\\d{0,30}))?");
    private static final Pattern TOKEN = Pattern.compile("[^\\h,;\"|]+");

    /** What separates a line from the one before it. */
    enum Gap {
        NONE,
        BLANK,
        /** A code fence, or an array's closing bracket. No board continues across it. */
        BOUNDARY
    }

    enum Role {
        UNKNOWN,
        /** The line is in an array or a spreadsheet, so it is neither a name nor a header. */
        ROW,
        /** The line is text outside a code fence. */
        PROSE
    }

    /** A header's numbers. {@code N} alone stands for {@code N N}. */
    record Header(long rows, long cols, boolean hasBoth) {}

    boolean afterBlank() {
        return gap != Gap.NONE;
    }

    TextLine asRow(Gap before, String cells, TextRow parsed) {
        return new TextLine(number, before, Role.ROW, cells, parsed, bytes);
    }

    boolean isEnd() {
        return row.cells() == 3
                && !row.isValid()
                && role != Role.ROW
                && TextRow.trim(text).equalsIgnoreCase("end");
    }

    /** Parses the line as a header, or returns null if it can't be one. */
    @Nullable
    Header header() {
        // A header starts with a digit or a separator, so most other lines need no regular expression.
        char start = text.isEmpty() ? ' ' : text.charAt(0);
        if (row.cells() > 32 || role != Role.UNKNOWN || (start < '1' || start > '9') && !TextRow.isSeparator(start)) {
            return null;
        }
        Matcher numbers = HEADER.matcher(TextRow.trim(text));
        if (!numbers.matches()) {
            return null;
        }
        long rows = (long) Double.parseDouble(numbers.group(1));
        boolean hasBoth = numbers.group(2) != null;
        return new Header(rows, hasBoth ? (long) Double.parseDouble(numbers.group(2)) : rows, hasBoth);
    }

    /** Whether the line has a letter that is not a cell symbol, and less than half of it is cell symbols. */
    boolean looksLikeName(CellSymbols cellSymbols) {
        if (row.isValid() || role == Role.ROW) {
            return false;
        }
        int symbols = 0;
        int others = 0;
        boolean letter = false;
        for (int i = 0; i < text.length(); i++) {
            if (TextRow.isSeparator(text.charAt(i))) {
                continue;
            }
            if (cellSymbols.include(text.codePointAt(i))) {
                symbols++;
            } else {
                others++;
                letter |= Character.isLetter(text.codePointAt(i));
            }
        }
        return letter && symbols < others;
    }

    /** Whether the line starts with as many cells as its neighbour has, in symbols that pair with the neighbour's. */
    boolean beginsWithRowLike(TextRow neighbour, CellSymbols symbols) {
        int width = neighbour.cells();
        String cells = symbols.includeSpace() ? text : TextRow.trim(text);
        Matcher tokens = TOKEN.matcher(cells);
        int count = 0;
        while (count < width && tokens.find()) {
            count++;
        }
        boolean insideAWord = width > 0
                && cells.length() > width
                && Character.isLetter(cells.charAt(width - 1))
                && Character.isLetter(cells.charAt(width));
        return count == width
                        && width > 0
                        && isLike(symbols.row(cells.substring(0, tokens.end()).replace('|', ' ')), neighbour)
                || !insideAWord && isLike(symbols.row(UserText.truncate(cells, width)), neighbour);
    }

    private static boolean isLike(TextRow start, TextRow neighbour) {
        if (!start.isValid()
                || start.symbols().matches("_+")
                || !neighbour.isValid()
                || start.cells() != neighbour.cells()) {
            return false;
        }
        String used = (start.symbols() + neighbour.symbols())
                .chars()
                .filter(c -> c != Cells.HOLE_SYMBOL)
                .map(c -> c >= '2' && c <= '9' ? '1' : c)
                .distinct()
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return used.length() <= 2 && Kinds.ALL.stream().anyMatch(kind -> kind.pairWith(used) != null);
    }

    /** Bytes that are not UTF-8 are replaced, because they do no harm in a name. */
    String asName() {
        String name = UserText.truncate(TextRow.trim(text), JobLimits.MAX_ID_CHARACTERS);
        return name.codePoints()
                .map(c -> c == Utf8Bytes.UNDECODABLE ? '\uFFFD' : c)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}

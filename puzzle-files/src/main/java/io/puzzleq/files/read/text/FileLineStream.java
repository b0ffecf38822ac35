package io.puzzleq.files.read.text;

import io.puzzleq.files.input.InputException;
import io.puzzleq.files.input.TextSource;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.options.InputWarnings;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.TextRow;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.jobs.text.Utf8Bytes;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Streams a file's lines without blank lines, code fences, a spreadsheet's {@code sep=} line, or a table's bars and
 * rules.
 */
final class FileLineStream extends LineStream {
    /** Fits the widest row as NumPy's savetxt writes it. */
    static final int MAX_LINE_BYTES = 32_000_000;

    static final Pattern FENCE = Pattern.compile("\\h*(```+|~~~+)[\\w+-]*\\h*");
    private static final Pattern SEPARATOR_HINT = Pattern.compile("(?i)\"?sep=(.)\"?[,;]*");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*[|+])(?=.*(---|===|:-|-:|-\\+))[-=:+|\\h]+");

    /** A comment has a word, or no cells after its first hashes. A damaged row of dots and hashes has neither. */
    private static final Pattern COMMENT = Pattern.compile("(?s)\\h*#(.*\\p{L}{2}.*|#*[^.#]*[^.#\\h][^.#]*)");

    private final TextSource source;
    private final ReadOptions options;
    private final CellSymbols symbols;
    private final boolean byPosition;
    private final TextLine.Gap blankLineGap;
    private TextLine.Gap gap = TextLine.Gap.NONE;
    private String separator = ",";
    private final boolean hasComments;
    private boolean sawDigits;
    private long fences;
    private long gapOffset;
    private long gapLine = 1;

    /** @param byPosition whether to keep lines that look like markup, for a format that is read by position */
    FileLineStream(TextSource source, ReadOptions options, boolean byPosition) {
        this.source = source;
        this.options = options;
        this.byPosition = byPosition;
        symbols = options.symbols();
        Kind kind = options.defaults().kind();
        hasComments = kind != null && kind.hasLayers() && !byPosition && !(symbols.areCustom() && symbols.include('#'));
        blankLineGap = options.get(ReadOptions.ONE_BOARD) ? TextLine.Gap.NONE : TextLine.Gap.BLANK;
    }

    @Override
    boolean readMore() throws IOException {
        if (source.peek() == TextSource.END) {
            return false;
        }
        if (source.peek() == '\n') {
            source.skip(1);
            skipBlankLine();
            return true;
        }
        long number = source.line;
        byte[] bytes = source.readLine(MAX_LINE_BYTES);
        String text = Utf8Bytes.toText(bytes);
        if (TextRow.trim(symbols.toDigits(text)).isEmpty() || hasComments && isComment(text)) {
            skipBlankLine();
        } else {
            TextRow row = symbols.row(separator.equals(",") ? text : text.replace(separator, ","));
            if (row.isValid() || byPosition || !consumeIfMarkup(text, number)) {
                add(number, text, row, row.isValid() || Utf8Bytes.firstUndecodable(text) < 0 ? null : bytes);
            }
        }
        source.checkSkipped(gapOffset, gapLine, "blank space");
        return true;
    }

    /** In a volume, a comment stands between layers as a blank line does. After digits, any line with a hash first is one, unless it is a whole row. */
    private boolean isComment(String text) {
        String trimmed = TextRow.trim(text);
        sawDigits |= trimmed.startsWith("0") || trimmed.startsWith("1");
        return trimmed.startsWith("#")
                && (sawDigits && !(trimmed.length() > 1 && symbols.row(text).isValid())
                        || COMMENT.matcher(UserText.truncate(trimmed, 200)).matches());
    }

    private void skipBlankLine() throws InputException {
        gap = gap == TextLine.Gap.BOUNDARY ? gap : blankLineGap;
        source.checkSkipped(gapOffset, gapLine, "blank space");
    }

    @Override
    void readPlainRows(TextBoard board) throws IOException {
        if (gap != TextLine.Gap.NONE || symbols.areCustom() || !separator.equals(",")) {
            return;
        }
        while (board.wantsPlainRow() && source.peek() != '\n') {
            int lineBytes = source.lineLength() + 1;
            int added = board.addPlainRows(
                    source.buffer, source.position, lineBytes, (source.limit - source.position) / lineBytes);
            if (added == 0) {
                return;
            }
            source.position += added * lineBytes;
            source.line += added;
            gapOffset = source.offset();
            gapLine = source.line;
        }
    }

    private boolean consumeIfMarkup(String text, long number) {
        if (FENCE.matcher(text).matches()) {
            fences++;
            gap = TextLine.Gap.BOUNDARY;
            return true;
        }
        Matcher hint = SEPARATOR_HINT.matcher(text);
        if (number == 1 && hint.matches()) {
            separator = symbols.include(hint.group(1).codePointAt(0)) ? "," : hint.group(1);
            return true;
        }
        return TABLE_RULE.matcher(text).matches();
    }

    private void add(long number, String text, TextRow plain, byte @Nullable [] bytes) {
        TextRow row = plain.isValid() || text.indexOf('|') < 0 ? plain : betweenBars(number, text, plain);
        boolean prose = fences > 0
                && fences % 2 == 0
                && !row.isValid()
                && text.codePoints().anyMatch(c -> !symbols.include(c) && Character.isLetter(c));
        emit(new TextLine(number, gap, prose ? TextLine.Role.PROSE : TextLine.Role.UNKNOWN, text, row, bytes));
        gap = TextLine.Gap.NONE;
        gapOffset = source.offset();
        gapLine = source.line;
    }

    /** Parses the line as one row if there is a bar between every two cells. */
    private TextRow betweenBars(long number, String text, TextRow otherwise) {
        String cells = TextRow.trim(text).replaceAll("^\\||\\|$", "");
        TextRow row = symbols.row(cells.replace('|', ','));
        if (!row.isValid()
                || row.cells() < 2
                || row.cells() != cells.chars().filter(c -> c == '|').count() + 1) {
            return otherwise;
        }
        options.notes()
                .add(
                        InputWarnings.Ambiguity.BARS_BETWEEN_CELLS,
                        source.name + ":" + number
                                + ": single symbols between bars are read as one row, not as a board of one column",
                        null);
        return row;
    }
}

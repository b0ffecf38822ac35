package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.GridJson.bad;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.jobs.symbols.CellSymbols;
import io.puzzleq.jobs.symbols.GridBuilder;
import io.puzzleq.jobs.symbols.RowSeparators;
import io.puzzleq.jobs.symbols.TextRow;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the rows and cells of a grid that is spelt out. */
final class RowsJson {
    private static final Pattern ROW_BREAK = Pattern.compile("\\r\\n|[\\n\\r|]");

    private final ReadOptions options;
    private final SourceLocation place;

    RowsJson(ReadOptions options, SourceLocation place) {
        this.options = options;
        this.place = place;
    }

    static InvalidJobException notAGrid(JsonParser parser) throws IOException {
        return bad("a grid is an array of rows, a string or a packed object, not " + Json.describe(parser));
    }

    void readRows(JsonParser parser, GridBuilder draft) throws IOException {
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            readRow(parser, draft);
        }
    }

    static boolean isFlat(JsonToken first) {
        return first.isNumeric() || first.isBoolean() || first == JsonToken.VALUE_NULL;
    }

    void readLines(String whole, GridBuilder draft) {
        CellSymbols symbols = options.symbols().withStates(GridBuilder.ANY_DIGIT);
        String lines = symbols.includeSpace() ? whole : whole.strip();
        Matcher rowBreak = ROW_BREAK.matcher(lines);
        if (!rowBreak.find()) {
            char mark = RowSeparators.of(lines, symbols.row(lines), symbols);
            if (mark != RowSeparators.NONE) {
                options.notes().rowsPartedBy(mark, lines, place.ofLine(0));
                rowBreak = Pattern.compile(String.valueOf(mark)).matcher(lines);
            }
        }
        rowBreak.reset();
        for (int start = 0; start < lines.length(); ) {
            boolean more = rowBreak.find();
            draft.addRow(symbols.row(lines.substring(start, more ? rowBreak.start() : lines.length())));
            start = more ? rowBreak.end() : lines.length();
        }
    }

    private void readRow(JsonParser parser, GridBuilder draft) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            parser.nextToken();
            readCells(parser, draft);
        } else if (token != JsonToken.VALUE_STRING) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "row " + (draft.rows() + 1) + " is " + Json.describe(parser) + ", not a string or an array",
                    draft.rows() == 0 && isFlat(token) ? ReadOptions.SIZE.hint("if the board is flat") : null);
        } else if (options.symbols().areNamed()) {
            draft.addRow(options.symbols().row(parser.getText()));
        } else {
            char[] row = parser.getTextCharacters();
            draft.addRow(row, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
        }
    }

    /** From the parser's token to the end of its array. */
    void readCells(JsonParser parser, GridBuilder draft) throws IOException {
        for (int cell = 1; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken(), cell++) {
            char symbol = symbol(parser);
            if (symbol == 0) {
                throw bad("row " + (draft.rows() + 1) + ", cell " + cell + " is " + Json.describe(parser)
                        + ", not 0, 1 or another digit");
            }
            draft.addCell(symbol);
        }
        draft.endRow();
    }

    /** Or 0 for what is no cell. */
    private char symbol(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING
                || token.isNumeric() && options.symbols().areNamed()) {
            TextRow cell = options.symbols().withStates(GridBuilder.ANY_DIGIT).row(parser.getText());
            return cell.isValid() && cell.cells() == 1 ? cell.symbols().charAt(0) : 0;
        }
        double value = token.isBoolean() ? (parser.getBooleanValue() ? 1 : 0) : Json.number(parser);
        return token == JsonToken.VALUE_NULL
                ? Cells.HOLE_SYMBOL
                : value == (int) value && value >= 0 && value <= 9 ? (char) ('0' + (int) value) : 0;
    }

    /** Whether the parser is at what can be no cell, but a row. */
    boolean isRow(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            return parser.currentToken() == JsonToken.START_ARRAY;
        }
        TextRow row = options.symbols().row(parser.getText());
        return row.cells() > 1 && options.symbols().include(parser.getText().codePointAt(0));
    }

    /** Whether the parser is at what can be no row, but a grid. */
    boolean isWholeGrid(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            return parser.currentToken() == JsonToken.START_OBJECT;
        }
        String string = parser.getText();
        return (string.indexOf('|') > 0 || string.strip().indexOf('\n') > 0)
                && !options.symbols().include('|');
    }
}

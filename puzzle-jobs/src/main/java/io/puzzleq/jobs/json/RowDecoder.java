package io.puzzleq.jobs.json;

import static io.puzzleq.jobs.json.GridDecoder.badGrid;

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

/** Reads the rows and cells of a JSON grid that is not packed. */
final class RowDecoder {
    private static final Pattern ROW_BREAK = Pattern.compile("\\r\\n|[\\n\\r|]");

    private final ReadOptions options;
    private final SourceLocation location;

    RowDecoder(ReadOptions options, SourceLocation location) {
        this.options = options;
        this.location = location;
    }

    static InvalidJobException notAGrid(JsonParser parser) throws IOException {
        return badGrid("a grid is an array of rows, a string or a packed object, not " + JsonSupport.describe(parser));
    }

    void readRows(JsonParser parser, GridBuilder builder) throws IOException {
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            readRow(parser, builder);
        }
    }

    static boolean isFlat(JsonToken first) {
        return first.isNumeric() || first.isBoolean() || first == JsonToken.VALUE_NULL;
    }

    void readLines(String text, GridBuilder builder) {
        CellSymbols symbols = options.symbols().withStates(GridBuilder.ANY_DIGIT);
        String lines = symbols.includeSpace() ? text : text.strip();
        Matcher rowBreak = ROW_BREAK.matcher(lines);
        if (!rowBreak.find()) {
            char separator = RowSeparators.of(lines, symbols.row(lines), symbols);
            if (separator != RowSeparators.NONE) {
                options.notes().rowsSeparatedBy(separator, lines, location.ofLine(0));
                rowBreak = Pattern.compile(String.valueOf(separator)).matcher(lines);
            }
        }
        rowBreak.reset();
        for (int start = 0; start < lines.length(); ) {
            boolean more = rowBreak.find();
            builder.addRow(symbols.row(lines.substring(start, more ? rowBreak.start() : lines.length())));
            start = more ? rowBreak.end() : lines.length();
        }
    }

    private void readRow(JsonParser parser, GridBuilder builder) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            parser.nextToken();
            readCells(parser, builder);
        } else if (token != JsonToken.VALUE_STRING) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "row " + (builder.rows() + 1) + " is " + JsonSupport.describe(parser)
                            + ", not a string or an array",
                    builder.rows() == 0 && isFlat(token) ? ReadOptions.SIZE.hint("if the board is flat") : null);
        } else if (options.symbols().areCustom()) {
            builder.addRow(options.symbols().row(parser.getText()));
        } else {
            char[] row = parser.getTextCharacters();
            builder.addRow(row, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
        }
    }

    /** Reads one row, from the parser's token to the end of its array. */
    void readCells(JsonParser parser, GridBuilder builder) throws IOException {
        for (int cell = 1; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken(), cell++) {
            char symbol = symbol(parser);
            if (symbol == 0) {
                throw badGrid("row " + (builder.rows() + 1) + ", cell " + cell + " is " + JsonSupport.describe(parser)
                        + ", not 0, 1 or another digit");
            }
            builder.addCell(symbol);
        }
        builder.endRow();
    }

    /** Returns the cell symbol at the parser, or 0 if the value is not a cell. */
    private char symbol(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING
                || token.isNumeric() && options.symbols().areCustom()) {
            TextRow cell = options.symbols().withStates(GridBuilder.ANY_DIGIT).row(parser.getText());
            return cell.isValid() && cell.cells() == 1 ? cell.symbols().charAt(0) : 0;
        }
        double value = token.isBoolean() ? (parser.getBooleanValue() ? 1 : 0) : JsonSupport.number(parser);
        return token == JsonToken.VALUE_NULL
                ? Cells.HOLE_SYMBOL
                : value == (int) value && value >= 0 && value <= 9 ? (char) ('0' + (int) value) : 0;
    }

    /** Whether the value at the parser must be a row, and can't be a cell. */
    boolean isRow(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            return parser.currentToken() == JsonToken.START_ARRAY;
        }
        TextRow row = options.symbols().row(parser.getText());
        return row.cells() > 1 && options.symbols().include(parser.getText().codePointAt(0));
    }

    /** Whether the value at the parser must be a grid, and can't be a row. */
    boolean isWholeGrid(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.VALUE_STRING) {
            return parser.currentToken() == JsonToken.START_OBJECT;
        }
        String string = parser.getText();
        return (string.indexOf('|') > 0 || string.strip().indexOf('\n') > 0)
                && !options.symbols().include('|');
    }
}

package io.puzzleq.jobs.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Kind;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.GridDraft;
import io.puzzleq.jobs.cells.Row;
import io.puzzleq.jobs.cells.RowBreaks;
import io.puzzleq.jobs.cells.Symbols;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A grid in each of its JSON forms. */
final class GridJson {
    private static final Pattern ROW_BREAK = Pattern.compile("\\r\\n|[\\n\\r|]");

    /** A grid whose symbols get their meaning from the job's kind. */
    interface Unsettled {
        Cells settle(Kind kind);
    }

    private final ReadOptions options;
    private final Place place;
    private final @Nullable ByteBuffer text;

    /** @param text all that the parser reads, if it reads bytes in memory */
    GridJson(ReadOptions options, Place place, @Nullable ByteBuffer text) {
        this.options = options;
        this.place = place;
        this.text = text;
    }

    Unsettled read(JsonParser parser) throws IOException {
        return read(parser, true);
    }

    /** @param isBoard false for a grid with a size of its own, which is never flat */
    Unsettled read(JsonParser parser, boolean isBoard) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Grid grid = PackedJson.read(parser, text);
            return kind -> Cells.of(grid);
        }
        GridDraft draft = new GridDraft();
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            readLines(parser.getText(), draft);
        } else if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw bad("a grid is an array of rows, a string or a packed object, not " + Json.describe(parser));
        } else if (isFlat(parser.nextToken()) && options.find(ReadOptions.SIZE) != null) {
            readCells(parser, draft);
        } else {
            for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
                readRow(parser, draft);
            }
        }
        return kind -> isBoard
                ? options.folded(options.built(draft, kind, () -> place.ofLine(0)), () -> place.ofLine(0))
                : draft.build(kind, ReadOptions.NAME_SYMBOLS);
    }

    private static boolean isFlat(JsonToken first) {
        return first.isNumeric() || first.isBoolean() || first == JsonToken.VALUE_NULL;
    }

    private void readLines(String whole, GridDraft draft) {
        Symbols symbols = options.symbols().withStates(GridDraft.ANY_DIGIT);
        String lines = symbols.includeSpace() ? whole : whole.strip();
        Matcher rowBreak = ROW_BREAK.matcher(lines);
        if (!rowBreak.find()) {
            char mark = RowBreaks.of(lines, symbols.row(lines), symbols);
            if (mark != RowBreaks.NONE) {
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

    private void readRow(JsonParser parser, GridDraft draft) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            parser.nextToken();
            readCells(parser, draft);
        } else if (token != JsonToken.VALUE_STRING) {
            throw new BadJob(
                    ErrorCode.BAD_GRID,
                    "row " + (draft.rows() + 1) + " is " + Json.describe(parser) + ", not a string or an array",
                    draft.rows() == 0 && isFlat(token) ? Remedy.of("if the board is flat", ReadOptions.SIZE) : null);
        } else if (options.symbols().areNamed()) {
            draft.addRow(options.symbols().row(parser.getText()));
        } else {
            char[] row = parser.getTextCharacters();
            draft.addRow(row, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
        }
    }

    /** From the parser's token to the end of its array. */
    private void readCells(JsonParser parser, GridDraft draft) throws IOException {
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
            Row cell = options.symbols().withStates(GridDraft.ANY_DIGIT).row(parser.getText());
            return cell.isValid() && cell.cells() == 1 ? cell.symbols().charAt(0) : 0;
        }
        double value = token.isBoolean() ? (parser.getBooleanValue() ? 1 : 0) : Json.number(parser);
        return token == JsonToken.VALUE_NULL
                ? Cells.HOLE_SYMBOL
                : value == (int) value && value >= 0 && value <= 9 ? (char) ('0' + (int) value) : 0;
    }

    static BadJob bad(String message) {
        return new BadJob(ErrorCode.BAD_GRID, message);
    }

    static void write(JsonGenerator json, Cells cells, boolean packed) throws IOException {
        Grid grid = cells.bits();
        if (grid == null) {
            json.writeRawValue(cells.toJson());
            return;
        }
        if (packed) {
            json.writeStartObject();
            json.writeNumberField("rows", grid.rows());
            json.writeNumberField("cols", grid.cols());
            json.writeBinaryField("bits", grid.toPacked());
            json.writeEndObject();
            return;
        }
        byte[] digits = new byte[grid.cols()];
        json.writeStartArray();
        for (int row = 0; row < grid.rows(); row++) {
            grid.copyRow(row, digits, 0);
            json.writeRawUTF8String(digits, 0, digits.length);
        }
        json.writeEndArray();
    }
}

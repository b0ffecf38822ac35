package io.puzzleq.jobs.symbols;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.JobLimits;
import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LightsOutGame;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Collects a grid's cells before its kind is known. The kind decides what they mean: {@code #} is a 1 on a map and a 0
 * on a board. Each method throws {@link InvalidJobException} as soon as the grid is ragged, has a third symbol or is
 * too large.
 */
public final class GridBuilder {
    /**
     * The number of states to parse JSON with. There {@code states} may come after the grid, and a digit is never a
     * header.
     */
    public static final int ANY_DIGIT = 10;

    /** Packed rows, in which a cell is 1 if it differs from the grid's first symbol. */
    private byte[] packed = new byte[32];

    private int length;
    private int rows;
    private int cols;
    private int col;
    private int indent;
    private char first;
    private char second;
    private int firstRow;
    private int firstCol;
    private int secondRow;
    private int secondCol;

    /**
     * Holes and digits above 1, by position. At most as many are stored as a board with custom rules has cells. In the
     * packed rows they appear as the first symbol.
     */
    private final Map<Long, Character> nonBinaryCells = new LinkedHashMap<>();

    public int rows() {
        return rows;
    }

    public int cols() {
        return cols;
    }

    public void addRow(TextRow row) {
        if (row.cells() > Grid.MAX_SIDE) {
            JobLimits.checkShape(1, row.cells());
        }
        if (row.error() != null) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, "row " + (rows + 1) + ", " + row.error());
        }
        addSymbols(row.symbols().toCharArray(), 0, row.symbols().length());
        if (rows == 1) {
            indent = row.indent();
        } else if (row.indent() != indent) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "row " + rows + " starts after " + row.indent() + " empty cells, row 1 after " + indent);
        }
    }

    /** Adds a row, with a fast path for symbols that have no separators between them. */
    public void addRow(char[] text, int start, int end) {
        int at = start;
        while (at < end && TextRow.symbol(text[at]) != 0) {
            at++;
        }
        if (at < end) {
            addRow(TextRow.parse(new String(text, start, end - start), ANY_DIGIT));
        } else {
            addSymbols(text, start, end);
        }
    }

    /**
     * Adds lines straight from ASCII text, for as long as they have as many cells as the rows before, and only their
     * symbols. Returns how many it added. The caller must parse the next line to learn what is in it.
     *
     * @param maxRows the text must have room for this many lines
     */
    public int addPlainRows(byte[] text, int from, RowLayout layout, int maxRows) {
        // With a digit beside a sign or a point, a row such as 0.0 could be one number.
        if (first == 0 || indent != 0 || second != 0 && Character.isDigit(first) != Character.isDigit(second)) {
            return 0;
        }
        RowPacker packer = new RowPacker(layout, cols, first, second == 0 ? 0 : first ^ second);
        int rowBytes = (cols + 7) / 8;
        int wanted = Math.min(maxRows, Math.min(Grid.MAX_SIDE, Grid.MAX_CELLS / cols) - rows);
        int added = 0;
        for (int at = from; added < wanted && packer.endsLine(text, at); at += layout.lineBytes(cols)) {
            if (length + rowBytes > packed.length) {
                packed = Arrays.copyOf(packed, 2 * (length + rowBytes));
            }
            if (!packer.pack(text, at, packed, length)) {
                Arrays.fill(packed, length, length + rowBytes, (byte) 0);
                break;
            }
            length += rowBytes;
            added++;
        }
        rows += added;
        return added;
    }

    /** Returns the symbols of a row that {@link #addPlainRows} added. */
    public String symbolsOf(int row) {
        char[] symbols = new char[cols];
        for (int cell = 0; cell < cols; cell++) {
            symbols[cell] = (packed[row * ((cols + 7) / 8) + cell / 8] >> (~cell & 7) & 1) == 0 ? first : second;
        }
        return new String(symbols);
    }

    /** Once both symbols are known, whole bytes are packed with no branch on a cell's value. */
    private void addSymbols(char[] text, int start, int end) {
        for (int at = start; at < end; at += 8) {
            int stop = Math.min(end, at + 8);
            int bits = 0;
            int unknownSymbols = 0;
            for (int i = at; i < stop; i++) {
                int symbol = TextRow.symbol(text[i]);
                bits = bits << 1 | -(symbol ^ first) >>> 31;
                unknownSymbols |= (symbol ^ first) * (symbol ^ second) | symbol - 1 >>> 31;
            }
            if (unknownSymbols == 0) {
                startByte();
                packed[length - 1] = (byte) (bits << (8 - (stop - at)));
                col += stop - at;
            } else {
                for (int i = at; i < stop; i++) {
                    addCell(TextRow.symbol(text[i]) == 0 ? text[i] : TextRow.symbol(text[i]));
                }
            }
        }
        endRow();
    }

    public void addCell(char symbol) {
        boolean known = (symbol ^ first) * (symbol ^ second) == 0;
        boolean nonBinary = !known && (symbol == Cells.HOLE_SYMBOL || symbol >= '2' && symbol <= '9');
        if (nonBinary && nonBinaryCells.size() < LightsOutGame.MAX_CELLS) {
            nonBinaryCells.put((long) rows << 32 | col, symbol);
        } else if (!known && !nonBinary) {
            addNewSymbol(symbol);
        }
        if ((col & 7) == 0) {
            startByte();
        }
        packed[length - 1] |= (byte) ((nonBinary ? 0 : -(symbol ^ first) >>> 31) << (~col & 7));
        col++;
    }

    private void startByte() {
        if (col >= Grid.MAX_SIDE) {
            JobLimits.checkShape(1, col + 1);
        }
        if (length == packed.length) {
            packed = Arrays.copyOf(packed, 2 * length);
        }
        length++;
    }

    private void addNewSymbol(char symbol) {
        if (first == 0) {
            first = symbol;
            firstRow = rows;
            firstCol = col;
        } else if (second == 0) {
            second = symbol;
            secondRow = rows;
            secondCol = col;
        } else {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "a grid has two symbols, and this one has " + describeSymbols() + " and "
                            + describeCell(symbol, rows, col));
        }
    }

    public void endRow() {
        if (col == 0) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, "row " + (rows + 1) + " has no cells");
        }
        if (rows > 0 && col != cols) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "row " + (rows + 1) + " has " + col + (col == 1 ? " cell" : " cells") + ", row 1 has " + cols);
        }
        cols = col;
        col = 0;
        JobLimits.checkShape(++rows, cols);
    }

    /** Returns up to two symbols, in the order in which they first occur. */
    public String symbols() {
        return first == 0 ? "" : second == 0 ? String.valueOf(first) : new String(new char[] {first, second});
    }

    /** @param symbolsHint is suggested if the symbols are not one of the kind's pairs */
    public Cells build(Kind kind, ParameterHint symbolsHint) {
        JobLimits.checkShape(rows, cols);
        if (nonBinaryCells.isEmpty()) {
            return Cells.of(bits(kind, symbolsHint));
        }
        Map.Entry<Long, Character> firstNonBinary =
                nonBinaryCells.entrySet().iterator().next();
        String where = "row " + ((firstNonBinary.getKey() >> 32) + 1) + ", cell "
                + (firstNonBinary.getKey().intValue() + 1) + " is '" + firstNonBinary.getValue() + "'";
        if (!kind.hasHolesAndStates()) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, where + ", which is not a cell symbol", symbolsHint);
        }
        JobLimits.checkCustomRulesSize(rows, cols, " (" + where + ")");
        byte[] digits = Cells.of(bits(kind, symbolsHint)).digits();
        nonBinaryCells.forEach((position, symbol) -> digits[(int) (position >> 32) * cols + position.intValue()] =
                symbol == Cells.HOLE_SYMBOL ? Cells.HOLE : (byte) (symbol - '0'));
        return Cells.of(cols, digits);
    }

    /** Whether _ is as likely to be one of the two symbols as a hole, as in a board of _ and X. */
    public boolean mayMeanHolesAsCells() {
        return second == 0 && !Character.isDigit(first) && nonBinaryCells.containsValue(Cells.HOLE_SYMBOL);
    }

    private Grid bits(Kind kind, ParameterHint symbolsHint) {
        String pair = first == 0 ? kind.pairs().get(0) : kind.pairWith(first, second == 0 ? first : second);
        if (pair == null) {
            String pairs = kind.pairs().stream()
                    .map(p -> p.charAt(0) + " " + p.charAt(1))
                    .collect(Collectors.joining(", "));
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "a " + kind + " grid takes its symbols from one of the pairs " + pairs + ", and this one has "
                            + describeSymbols(),
                    symbolsHint);
        }
        byte[] cells = Arrays.copyOf(packed, length);
        if (first == pair.charAt(1)) {
            for (int i = 0; i < cells.length; i++) {
                cells[i] = (byte) ~cells[i];
            }
        }
        return Grid.fromPacked(rows, cols, cells);
    }

    private String describeSymbols() {
        return describeCell(first, firstRow, firstCol)
                + (second == 0 ? "" : ", " + describeCell(second, secondRow, secondCol));
    }

    private static String describeCell(char symbol, int row, int col) {
        String name = symbol == '0' ? "the digit '0'" : symbol == 'O' ? "the letter 'O'" : "'" + symbol + "'";
        return name + " (row " + (row + 1) + ", cell " + (col + 1) + ")";
    }
}

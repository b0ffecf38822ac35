package io.puzzleq.jobs.cells;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.Volume;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows and columns, as in {@code 3x4}, or layers, rows and columns, as in {@code 2x3x4}. The static methods throw
 * {@link InvalidJobException} for a size past a limit.
 *
 * @param layers 0 for a grid, which has none
 */
public record Size(int layers, int rows, int cols) {
    private static final Pattern SIDES = Pattern.compile("\\d{1,18}([xX×]\\d{1,18}){0,2}");

    public Size(int rows, int cols) {
        this(0, rows, cols);
    }

    /** A single number is the side of a square. Returns null if the text is not a size. */
    public static @Nullable Size parse(String text) {
        Size size = parseOfScan(text);
        return size == null ? null : size.checkedForAJob();
    }

    /** Also takes the size of a volume that can only be streamed. */
    public static @Nullable Size parseOfScan(String text) {
        if (!SIDES.matcher(text).matches()) {
            return null;
        }
        return ofScan(Stream.of(text.split("\\D")).map(Long::valueOf).toList());
    }

    /** Takes up to three sides. Unless the result {@link #fitsInAJob}, its cells and rows can't be counted in an int. */
    public static Size ofScan(List<Long> sides) {
        if (sides.size() < 3) {
            return of(sides.get(0), sides.get(sides.size() - 1));
        }
        JobLimits.checkScanShape(sides.get(0), sides.get(1), sides.get(2));
        return new Size(
                sides.get(0).intValue(), sides.get(1).intValue(), sides.get(2).intValue());
    }

    public boolean fitsInAJob() {
        return totalCells() <= Volume.MAX_CELLS && (long) layers * rows <= Volume.MAX_ROWS;
    }

    public Size checkedForAJob() {
        return hasLayers() ? of(layers, rows, cols) : this;
    }

    public long totalCells() {
        return (long) Math.max(1, layers) * rows * cols;
    }

    public List<Long> sides() {
        return List.of((long) layers, (long) rows, (long) cols).subList(hasLayers() ? 0 : 1, 3);
    }

    public static Size of(long rows, long cols) {
        JobLimits.checkShape(rows, cols);
        return new Size((int) rows, (int) cols);
    }

    public static Size of(long layers, long rows, long cols) {
        JobLimits.checkShape(layers, rows, cols);
        return new Size((int) layers, (int) rows, (int) cols);
    }

    public boolean hasLayers() {
        return layers > 0;
    }

    /** Counts the rows of all layers together. */
    public int totalRows() {
        return Math.max(1, layers) * rows;
    }

    public int cells() {
        return Math.toIntExact(totalCells());
    }

    /** Each row is padded to whole bytes. */
    public int packedBytes() {
        return totalRows() * ((cols + 7) / 8);
    }

    public Cells unpack(byte[] packed) {
        return hasLayers()
                ? Cells.of(Volume.fromPacked(layers, rows, cols, packed))
                : Cells.of(Grid.fromPacked(rows, cols, packed));
    }

    public Cells blank() {
        return unpack(new byte[packedBytes()]);
    }

    /** Whether the board is flat: one row, or one column with exactly this size's cells. */
    public boolean appliesTo(Cells board) {
        return board.rows() <= 1 || board.cols() <= 1 && board.rows() == cells();
    }

    /** Reshapes a board of one row or one column to this size. Any other board is returned unchanged. */
    public Cells reshape(Cells flat) {
        if (!appliesTo(flat)) {
            return flat;
        }
        if (flat.size().cells() != cells()) {
            throw new InvalidJobException(
                    ErrorCode.BAD_GRID,
                    "the flat board has " + flat.cols() + " cells, and " + this + " takes " + cells());
        }
        byte[] digits = flat.digits();
        return hasLayers()
                ? Cells.of(Volume.from(
                        layers, rows, cols, (layer, row, col) -> digits[(layer * rows + row) * cols + col] == 1))
                : Cells.of(cols, digits);
    }

    @Override
    public String toString() {
        return (hasLayers() ? layers + "x" : "") + rows + "x" + cols;
    }
}

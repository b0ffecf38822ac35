package io.puzzleq.jobs.cells;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Limits;
import io.puzzleq.solver.Grid;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rows and columns, as in {@code 3x4}. */
public record Size(int rows, int cols) {
    private static final Pattern SIDES = Pattern.compile("(\\d{1,18})(?:[xX×](\\d{1,18}))?");

    /** One number is a square's side. Gives null for other text, and throws {@link BadJob} past a limit. */
    public static @Nullable Size parse(String text) {
        Matcher sides = SIDES.matcher(text);
        if (!sides.matches()) {
            return null;
        }
        long rows = Long.parseLong(sides.group(1));
        long cols = sides.group(2) == null ? rows : Long.parseLong(sides.group(2));
        Limits.checkShape(rows, cols);
        return new Size((int) rows, (int) cols);
    }

    public int cells() {
        return rows * cols;
    }

    public Grid blank() {
        return Grid.fromPacked(rows, cols, new byte[rows * ((cols + 7) / 8)]);
    }

    /** Folds a flat board into rows, and leaves any other as it is. */
    public Cells fold(Cells flat) {
        if (flat.rows() > 1 && (flat.cols() > 1 || flat.rows() != cells())) {
            return flat;
        }
        if (flat.size().cells() != cells()) {
            throw new BadJob(
                    ErrorCode.BAD_GRID,
                    "the flat board has " + flat.cols() + " cells, and " + this + " takes " + cells());
        }
        return Cells.of(cols, flat.digits());
    }

    @Override
    public String toString() {
        return rows + "x" + cols;
    }
}

package io.puzzleq.jobs.cells;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.InvalidJobException;
import io.puzzleq.jobs.error.ParameterHint;
import io.puzzleq.solver.Grid;
import io.puzzleq.solver.LayerSource;
import io.puzzleq.solver.LightsOutGame;
import io.puzzleq.solver.Volume;
import org.jspecify.annotations.Nullable;

/** The limits on one job. docs/reference/jobs.md lists them for users. */
public final class JobLimits {
    public static final int MAX_ID_CHARACTERS = 256;
    public static final int MAX_META_BYTES = 4096;
    public static final int MAX_JSON_DEPTH = 32;
    public static final int MAX_JSON_STRING_CHARACTERS = 40_000_000;

    /** Applies to results that write a digit or a number for every cell. */
    public static final int MAX_UNPACKED_CELLS = 1 << 22;

    /** The longest text of a rejected job that is kept for its dead letter. */
    public static final int MAX_RAW_JOB_BYTES = 1 << 22;

    private JobLimits() {}

    public static void checkShape(long rows, long cols) {
        if (rows < 1 || cols < 1) {
            throw new InvalidJobException(ErrorCode.BAD_GRID, "the grid has no cells");
        }
        if (rows > Grid.MAX_SIDE || cols > Grid.MAX_SIDE) {
            throw new InvalidJobException(
                    ErrorCode.TOO_LARGE, "the grid is past the limit of 1,000,000 cells on a side");
        }
        if (rows * cols > Grid.MAX_CELLS) {
            throw new InvalidJobException(ErrorCode.TOO_LARGE, "the grid is past the limit of 100,000,000 cells");
        }
    }

    /** These are the limits on a volume that is streamed from a file. */
    public static void checkScanShape(long layers, long rows, long cols) {
        checkShape(layers < 1 ? 0 : rows, cols);
        if (layers > Grid.MAX_SIDE) {
            checkShape(layers, 1);
        }
        if (layers * rows * cols > LayerSource.MAX_CELLS) {
            throw new InvalidJobException(
                    ErrorCode.TOO_LARGE, "the volume is past the limit of 1,000,000,000,000 cells");
        }
    }

    public static void checkShape(long layers, long rows, long cols) {
        checkScanShape(layers, rows, cols);
        if (layers * rows * cols > Volume.MAX_CELLS) {
            throw new InvalidJobException(ErrorCode.TOO_LARGE, "the volume is past the limit of 200,000,000 cells");
        }
        if (layers * rows > Volume.MAX_ROWS) {
            throw new InvalidJobException(
                    ErrorCode.TOO_LARGE,
                    "the volume is past the limit of 4,194,304 rows in all layers; put its longest axis last");
        }
    }

    public static void checkCustomRulesSize(int rows, int cols, String messageSuffix) {
        if (rows * cols > LightsOutGame.MAX_CELLS) {
            throw new InvalidJobException(
                    ErrorCode.TOO_LARGE,
                    rows + "x" + cols
                            + " is past the limit of 4,096 cells for a board with holes, more states or other presses"
                            + messageSuffix);
        }
    }

    public static void checkUnpackedSize(Size size, String feature, @Nullable ParameterHint hint) {
        if (size.totalCells() > MAX_UNPACKED_CELLS) {
            throw new InvalidJobException(
                    ErrorCode.TOO_LARGE, size + " is past the limit of 4,194,304 cells for " + feature, hint);
        }
    }
}

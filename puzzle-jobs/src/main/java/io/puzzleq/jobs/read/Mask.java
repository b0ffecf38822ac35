package io.puzzleq.jobs.read;

import io.puzzleq.jobs.BadJob;
import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Remedy;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.solver.Grid;
import java.util.BitSet;

/**
 * The cells of a .npy array or an image, at a bit each. Without a threshold they are zero and one other value: the
 * first that occurs. A board of zeros and ones is always sound.
 */
final class Mask {
    private static final Remedy THRESHOLD = Remedy.of("to take what is above some value as 1", ReadOptions.THRESHOLD);

    private final boolean hasThreshold;
    private final double threshold;
    private final BitSet ones = new BitSet();
    /** The cells with the other value, where that isn't 1. */
    private final BitSet marks = new BitSet();

    private final BitSet strangers = new BitSet();
    private double other;
    private double firstStranger;

    Mask(ReadOptions options) {
        Double given = options.find(ReadOptions.THRESHOLD);
        hasThreshold = given != null;
        threshold = given == null ? 0 : given;
    }

    void clear() {
        ones.clear();
        marks.clear();
        strangers.clear();
    }

    void set(int at, double value) {
        if (Double.isNaN(value)) {
            addStranger(at, value);
        } else if (hasThreshold ? value > threshold : value == 1) {
            other = other == 0 ? 1 : other;
            ones.set(at);
        } else if (!hasThreshold && value != 0) {
            other = other == 0 ? value : other;
            if (value == other) {
                marks.set(at);
            } else {
                addStranger(at, value);
            }
        }
    }

    private void addStranger(int at, double value) {
        firstStranger = strangers.isEmpty() ? value : firstStranger;
        strangers.set(at);
    }

    /** Throws {@link BadJob} if the board has more values. */
    Grid grid(int rows, int cols, int start, int rowStep, int colStep) {
        if (strangers.isEmpty() && (ones.isEmpty() || marks.isEmpty())) {
            BitSet set = ones.isEmpty() ? marks : ones;
            return Grid.from(rows, cols, (row, col) -> set.get(start + row * rowStep + col * colStep));
        }
        boolean[] met = new boolean[2];
        return Grid.from(rows, cols, (row, col) -> {
            int at = start + row * rowStep + col * colStep;
            met[0] |= ones.get(at);
            met[1] |= marks.get(at);
            if (strangers.get(at) || met[0] && met[1]) {
                throw thirdValue("row " + (row + 1) + ", cell " + (col + 1), at);
            }
            return ones.get(at) || marks.get(at);
        });
    }

    private BadJob thirdValue(String cell, int at) {
        if (hasThreshold || strangers.nextSetBit(0) == at && Double.isNaN(firstStranger)) {
            return new BadJob(ErrorCode.BAD_GRID, cell + " is not a number");
        }
        String known =
                marks.get(at) || other == 0 ? "1" : Double.toString(other).replaceFirst("\\.0$", "");
        return new BadJob(
                ErrorCode.BAD_GRID,
                cell + " is neither 0 nor " + known + ", so there are more than two values",
                THRESHOLD);
    }
}

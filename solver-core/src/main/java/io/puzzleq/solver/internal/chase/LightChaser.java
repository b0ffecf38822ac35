package io.puzzleq.solver.internal.chase;

import io.puzzleq.solver.Wrap;
import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Does light chasing: a light left on in one row can only be put out by pressing the cell below it, so the presses in the
 * start rows force all others. It is immutable.
 */
public final class LightChaser {
    final RowRing ring;
    final int height;
    final boolean wrapsVertically;

    private LightChaser(int height, boolean wrapsVertically, RowRing ring) {
        this.height = height;
        this.wrapsVertically = wrapsVertically;
        this.ring = ring;
    }

    /** A side shorter than 3 is treated as not wrapping, because wrapping gives none of its cells a new neighbour. */
    public static LightChaser of(int height, int width, Wrap wrap) {
        return new LightChaser(
                height, wrap.vertical() && height > 2, new RowRing(width, wrap.horizontal() && width > 2));
    }

    RowPair emptyRows() {
        return new RowPair(new long[ring.words], new long[ring.words]);
    }

    /** Returns all presses that the start rows force. Null lights stand for a board with every light off. */
    BitMatrix presses(RowPair start, @Nullable BitMatrix lights) {
        BitMatrix presses = BitMatrix.blank(height, ring.width);
        chase(start, height, lights, presses);
        return presses;
    }

    /**
     * Chases down this many rows, and returns the presses in the last of them and in the next. It also writes each row's
     * presses to {@code presses}, if that is given.
     */
    RowPair chase(RowPair start, int rows, @Nullable BitMatrix lights, @Nullable BitMatrix presses) {
        long[] above = start.above().clone();
        long[] current = start.first().clone();
        for (int row = 0; row < rows; row++) {
            int offset = row * ring.words;
            if (presses != null) {
                System.arraycopy(current, 0, presses.words(), offset, ring.words);
            }
            long[] next = above;
            ring.addToggles(current, next);
            if (lights != null) {
                for (int i = 0; i < next.length; i++) {
                    next[i] ^= lights.words()[offset + i];
                }
            }
            above = current;
            current = next;
        }
        return new RowPair(above, current);
    }

    public BitMatrix toggledBy(BitMatrix presses) {
        BitMatrix toggled = BitMatrix.blank(height, ring.width);
        for (int row = 0; row < height; row++) {
            long[] sum = pressRow(presses, row - 1);
            BitMatrix.xor(sum, pressRow(presses, row + 1));
            ring.addToggles(pressRow(presses, row), sum);
            System.arraycopy(sum, 0, toggled.words(), row * ring.words, ring.words);
        }
        return toggled;
    }

    private long[] pressRow(BitMatrix presses, int row) {
        if (!wrapsVertically && (row < 0 || row == height)) {
            return new long[ring.words];
        }
        int start = Math.floorMod(row, height) * ring.words;
        return Arrays.copyOfRange(presses.words(), start, start + ring.words);
    }
}

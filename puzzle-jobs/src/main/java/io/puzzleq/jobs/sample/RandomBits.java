package io.puzzleq.jobs.sample;

import io.puzzleq.jobs.cells.Size;

/**
 * Draws random boards of one size as packed rows. It uses SplitMix64, with one number for each cell in reading order.
 * Not thread-safe.
 */
final class RandomBits {
    /*
     * Drawing a board takes as long as solving it, so it is vectorised. Each packed byte is a vector lane, and each of
     * eight passes adds one cell to many lanes, in a loop that the JIT turns into vector instructions. A small board
     * has too few lanes for that, and is drawn byte by byte.
     */

    static final long STEP = 0x9E37_79B9_7F4A_7C15L;

    private static final int MIN_LANES = 128;
    private static final int MAX_LANES = 1024;

    private final int cols;

    /** A cell is 1 if the top 53 bits of its random number are below this. */
    private final long threshold;

    private final byte[] packed;
    private final long[] states;
    private final long[] lanes;

    RandomBits(Size size, double density) {
        cols = size.cols();
        threshold = (long) Math.ceil(density * 0x1.0p53);
        packed = new byte[size.packedBytes()];
        states = new long[packed.length < MIN_LANES ? 0 : Math.min(MAX_LANES, packed.length)];
        lanes = new long[states.length];
    }

    /**
     * Draws the board that follows this generator state. The returned array is reused, and its padding bits are random.
     */
    byte[] drawAfter(long state) {
        if (lanes.length == 0) {
            drawByteByByte(state);
        } else {
            drawInLanes(state);
        }
        return packed;
    }

    private void drawInLanes(long state) {
        long rowState = state;
        for (int start = 0, col = 0; start < packed.length; start += MAX_LANES) {
            int count = Math.min(MAX_LANES, packed.length - start);
            for (int i = 0; i < count; i++) {
                states[i] = rowState + col * STEP;
                col += Byte.SIZE;
                if (col >= cols) {
                    rowState += cols * STEP;
                    col = 0;
                }
            }
            for (int cell = 1; cell <= Byte.SIZE; cell++) {
                addCell(count, cell * STEP);
            }
            for (int i = 0; i < count; i++) {
                packed[start + i] = (byte) lanes[i];
            }
        }
    }

    private void addCell(int count, long offset) {
        for (int i = 0; i < count; i++) {
            lanes[i] = lanes[i] << 1 | cell(states[i] + offset);
        }
    }

    private void drawByteByByte(long state) {
        for (int at = 0, row = 0; at < packed.length; row++) {
            for (int col = 0; col < cols; col += Byte.SIZE) {
                packed[at++] = eightCells(state + (row * cols + col) * STEP, cols - col);
            }
        }
    }

    /** Unrolled by hand, because the overhead of a loop this short equals the cost of its body. */
    private byte eightCells(long before, int count) {
        long cells = cell(before + STEP) << 7 | cell(before + 2 * STEP) << 6;
        if (count > 2) {
            cells |= cell(before + 3 * STEP) << 5 | cell(before + 4 * STEP) << 4;
        }
        if (count > 4) {
            cells |= cell(before + 5 * STEP) << 3
                    | cell(before + 6 * STEP) << 2
                    | cell(before + 7 * STEP) << 1
                    | cell(before + 8 * STEP);
        }
        return (byte) cells;
    }

    long cell(long number) {
        return (mix(number) >>> 11) - threshold >>> 63;
    }

    static long mix(long value) {
        long mixed = (value ^ value >>> 30) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ mixed >>> 31;
    }
}

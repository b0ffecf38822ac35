package io.puzzleq.jobs;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;

/** Random jobs. A seed gives the same ones in every release, so the generator's algorithm is spelt out here. */
public final class JobGenerator {
    private static final long STEP = 0x9E37_79B9_7F4A_7C15L;

    private final Kind kind;
    private final int states;
    private final Size size;

    /** Of all layers. */
    private final int rows;

    private final int cols;

    /** A cell is 1 if the top 53 bits of its number are below this. */
    private final long threshold;

    private final byte[] packed;
    private final Values values;
    private long state;
    private long made;

    /** The values are those of the kind's fields, and of its generator's. */
    public JobGenerator(Kind kind, Size size, long seed, double density, Values values) {
        this.size = size;
        rows = size.allRows();
        cols = size.cols();
        states = kind.states(values);
        if (states > 2) {
            Limits.checkRuled(rows, cols, "");
        }
        this.kind = kind;

        threshold = (long) Math.ceil(density * 0x1.0p53);
        packed = new byte[size.packedBytes()];
        this.values = rows * cols > Limits.SPELT_OUT_CELLS ? kind.forAnySize(values) : values;
        state = mix(seed);
    }

    /** Goes straight to the board of this number, and returns itself. */
    public JobGenerator from(long board) {
        state += (board - made) * rows * cols * STEP;
        made = board;
        return this;
    }

    public Job next() {
        Id id = new Id(Long.toString(made), Id.Form.INTEGER);
        return new Job(new Identity(id, null, kind), kind.puzzle(nextGrid(), values));
    }

    /** SplitMix64, with one number for each cell in reading order. */
    public Cells nextGrid() {
        return kind.randomGrid(states == 2 ? nextBits() : nextDigits(), values);
    }

    /** The same cells are above 0 as with two states. A second mix chooses their digits. */
    private Cells nextDigits() {
        byte[] digits = new byte[rows * cols];
        for (int at = 0; at < digits.length; at++) {
            state += STEP;
            digits[at] = (byte) (cell(state) * (1 + Long.remainderUnsigned(mix(mix(state)), states - 1)));
        }
        made++;
        return Cells.of(cols, digits);
    }

    private Cells nextBits() {
        int at = 0;
        for (int row = 0; row < rows; row++, state += cols * STEP) {
            for (int col = 0; col < cols; col += 8) {
                packed[at++] = eightCells(state + col * STEP, Math.min(8, cols - col));
            }
        }
        made++;
        return size.unpack(packed);
    }

    /** Unrolled by hand, since a loop this short costs as much as what is in it. */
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

    private long cell(long number) {
        return (mix(number) >>> 11) - threshold >>> 63;
    }

    private static long mix(long value) {
        long mixed = (value ^ value >>> 30) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ mixed >>> 31;
    }
}

package io.puzzleq.jobs;

import io.puzzleq.solver.Grid;

/** Random jobs. A seed gives the same ones in every release, so the generator's algorithm is spelt out here. */
public final class JobGenerator {
    private final Kind kind;
    private final int rows;
    private final int cols;
    private final double density;
    private final Values values;
    private long state;
    private long made;

    /** The values are those of the kind's fields, and of its generator's. */
    public JobGenerator(Kind kind, int rows, int cols, long seed, double density, Values values) {
        Limits.checkShape(rows, cols);
        this.kind = kind;
        this.rows = rows;
        this.cols = cols;
        this.density = density;
        this.values = rows * cols > Limits.SPELT_OUT_CELLS ? kind.forAnySize(values) : values;
        state = mix(seed);
    }

    public Job next() {
        Grid grid = kind.randomGrid(Grid.from(rows, cols, (row, col) -> nextDouble() < density), values);
        Id id = new Id(Long.toString(made++), Id.Form.INTEGER);
        return new Job(new Identity(id, null, kind), kind.puzzle(grid, values));
    }

    /** SplitMix64. */
    private double nextDouble() {
        state += 0x9E37_79B9_7F4A_7C15L;
        return (mix(state) >>> 11) * 0x1.0p-53;
    }

    private static long mix(long value) {
        long mixed = (value ^ value >>> 30) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ mixed >>> 31;
    }
}

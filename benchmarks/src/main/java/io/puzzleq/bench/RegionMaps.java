package io.puzzleq.bench;

import io.puzzleq.solver.Grid;
import java.util.Arrays;
import java.util.Random;

/** 1000x1000 maps whose open cells are 1. */
final class RegionMaps {
    static final int SIDE = 1000;

    private RegionMaps() {}

    /** The name is a pattern, or the percentage of open cells in a random map. */
    static Grid of(String name, Random random) {
        int shift = random.nextInt(64);
        return Grid.from(
                SIDE,
                SIDE,
                switch (name) {
                    case "blobs" -> blobs(random);
                    case "stripes" -> (row, col) -> (col + shift) % 2 == 0;
                    case "checkerboard" -> (row, col) -> (row + col + shift) % 2 == 0;
                    case "spiral" -> (row, col) -> spiral(row + shift, col + shift / 2, SIDE + 64);
                    default -> {
                        double open = Integer.parseInt(name) / 100.0;
                        yield (row, col) -> random.nextDouble() < open;
                    }
                });
    }

    /** Opens every other concentric ring, and cuts each ring once to join it to the next. */
    private static boolean spiral(int row, int col, int side) {
        int ring = Math.min(Math.min(row, col), Math.min(side - 1 - row, side - 1 - col));
        return ring % 2 == 0 ^ (col == ring && row == ring + 1);
    }

    /** Interpolates noise on a coarse lattice, and opens the cells that are above its mean. */
    private static Grid.Cells blobs(Random random) {
        int step = 20;
        double[][] height = new double[SIDE / step + 1][];
        Arrays.setAll(height, row -> random.doubles(height.length).toArray());
        return (row, col) -> {
            double down = row % step / (double) step;
            double right = col % step / (double) step;
            double[] above = height[row / step];
            double[] below = height[row / step + 1];
            int at = col / step;
            return (1 - down) * ((1 - right) * above[at] + right * above[at + 1])
                            + down * ((1 - right) * below[at] + right * below[at + 1])
                    > 0.5;
        };
    }
}

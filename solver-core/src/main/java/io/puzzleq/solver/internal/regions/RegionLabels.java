package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;

/** Paints each cell with its region's number. A row or a word that repeats the one above is copied, not labelled. */
public final class RegionLabels {
    /** With more runs than this in a word, one loop over its cells beats a mispredicted loop for each run. */
    private static final int FEW_RUNS = 3;

    private RegionLabels() {}

    public static int[] of(BitMatrix grid, Rules rules) {
        RunRow runs = new RunRow(grid);
        int total = 0;
        for (int row = 0; row < grid.rows(); row++) {
            if (!repeats(grid, row)) {
                runs.load(grid, row, rules.open());
                total += runs.runs;
            }
        }
        int[] regionOfRun = numberRuns(grid, rules, total);
        int cols = grid.cols();
        int[] image = new int[grid.rows() * cols];
        for (int row = 0, runsBefore = 0; row < grid.rows(); row++) {
            if (repeats(grid, row)) {
                System.arraycopy(image, (row - 1) * cols, image, row * cols, cols);
            } else {
                runs.load(grid, row, rules.open());
                paintRow(grid, row, runs, regionOfRun, runsBefore, image);
                runsBefore += runs.runs;
            }
        }
        return image;
    }

    private static boolean repeats(BitMatrix grid, int row) {
        int start = row * grid.stride();
        return row > 0
                && Arrays.equals(
                        grid.words(), start - grid.stride(), start, grid.words(), start, start + grid.stride());
    }

    /* With no renumbering, a run's own label is its place in reading order, so a region's root is its first run. */
    private static int[] numberRuns(BitMatrix grid, Rules rules, int runs) {
        RunSweep sweep = new RunSweep(grid, rules, runs + 1);
        RunSweep.Seam seam = (a, b, right, down) -> sweep.forest.union(a, b);
        int[] parent = sweep.forest.parent;
        for (int row = 0; row < grid.rows(); row++) {
            if (!repeats(grid, row)) {
                sweep.advance(row, seam);
                // The forest has never heard of a run that inherited its label.
                int[] labels = sweep.current.labels;
                for (int run = 1, before = sweep.nextLabel - sweep.current.runs - 1; run <= sweep.current.runs; run++) {
                    parent[before + run] = parent[labels[run]];
                }
            }
        }
        sweep.finish(seam);
        int regions = 0;
        for (int run = 1; run <= runs; run++) { // needs falling parents: an earlier run's slot holds its region by now
            int earlier = parent[run];
            regions += (earlier - run >>> 31) ^ 1;
            parent[run] = regions;
            parent[run] = parent[earlier];
        }
        return parent;
    }

    private static void paintRow(BitMatrix grid, int row, RunRow runs, int[] regionOfRun, int runsBefore, int[] image) {
        for (int word = 0; word < runs.cells.length; word++) {
            long starts = runs.starts[word];
            int before = runsBefore + runs.runsBefore[word];
            int at = row * grid.cols() + word * 64;
            int here = row * grid.stride() + word;
            if (row > 0 && grid.words()[here] == grid.words()[here - grid.stride()]) {
                System.arraycopy(image, at - grid.cols(), image, at, Math.min(64, grid.cols() - word * 64));
            } else if (Long.bitCount(starts) <= FEW_RUNS) {
                for (long rest = runs.cells[word]; rest != 0; rest &= rest + (rest & -rest)) {
                    int from = Long.numberOfTrailingZeros(rest);
                    int to = Long.numberOfTrailingZeros(rest + (rest & -rest));
                    Arrays.fill(
                            image,
                            at + from,
                            at + to,
                            regionOfRun[before + Long.bitCount(starts & (rest ^ (rest - 1)))]);
                }
            } else {
                for (long rest = runs.cells[word]; rest != 0; rest &= rest - 1) {
                    image[at + Long.numberOfTrailingZeros(rest)] =
                            regionOfRun[before + Long.bitCount(starts & (rest ^ (rest - 1)))];
                }
            }
        }
    }
}

package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.SortedMap;
import java.util.TreeMap;

/** Measures regions on the plane, retiring each when it is complete, then joins those at the edges across the seams. */
public final class RegionSurvey {
    /** Sizes below this are counted in an array: nearly all regions of a random map are tiny. */
    private static final int SMALL = 256;

    private final RunSweep sweep;
    private final SeamGraph seams = new SeamGraph();
    private final int[] smallSizes;
    private final SortedMap<Integer, Integer> sizes = new TreeMap<>();
    private int[] cellsOfLabel;

    private RegionSurvey(BitMatrix grid, Rules rules) {
        sweep = new RunSweep(
                grid,
                rules,
                Math.min(
                        RunSweep.workingCapacity(grid),
                        Math.max(16 * RunRow.maxRuns(grid), grid.rows() * grid.cols() / 8)));
        cellsOfLabel = new int[sweep.forest.parent.length];
        smallSizes = new int[Math.min(SMALL, grid.rows() * grid.cols() + 1)];
    }

    public record Findings(SortedMap<Integer, Integer> sizes, boolean windsHorizontally, boolean windsVertically) {}

    public static Findings of(BitMatrix grid, Rules rules) {
        return new RegionSurvey(grid, rules).survey(grid.rows());
    }

    private Findings survey(int rows) {
        for (int row = 0; row < rows; row++) {
            if (sweep.isFull()) {
                retireCompleteRegions();
            }
            sweep.advanceWithoutNewLabels(row);
            labelAndMeasureRuns();
            sweep.joinAcrossEdges(seams);
        }
        sweep.finish(seams);
        seams.close(sweep.forest, sweep.nextLabel);
        gatherAtRoots();
        for (int label = 1; label < sweep.nextLabel; label++) {
            record(cellsOfLabel[label]);
        }
        for (int size = 1; size < smallSizes.length; size++) {
            if (smallSizes[size] > 0) {
                sizes.put(size, smallSizes[size]);
            }
        }
        return new Findings(sizes, seams.windsHorizontally(), seams.windsVertically());
    }

    /** Few runs need a new label, and all later steps take time for each label. */
    private void labelAndMeasureRuns() {
        RunRow row = sweep.current;
        int[] labels = row.labels;
        int[] cells = cellsOfLabel;
        int next = sweep.nextLabel;
        for (int word = 0; word < row.cells.length; word++) {
            long rest = row.cells[word];
            int run = row.runsBefore[word] - (int) (rest & ~row.starts[word] & 1); // one may go on from the word before
            while (rest != 0) {
                long after = rest & (rest + (rest & -rest));
                int label = labels[++run];
                int isNew = label - 1 >> 31;
                label |= next & isNew;
                next -= isNew;
                labels[run] = label;
                cells[label] += Long.bitCount(rest ^ after);
                rest = after;
            }
        }
        sweep.nextLabel = next;
    }

    private void gatherAtRoots() {
        int[] parent = sweep.forest.parent;
        for (int label = sweep.nextLabel - 1; label > 0; label--) { // needs falling parents
            int cells = cellsOfLabel[label];
            cellsOfLabel[label] = 0;
            cellsOfLabel[parent[label]] += cells;
        }
    }

    private void retireCompleteRegions() {
        gatherAtRoots();
        int[] renumbered = sweep.renumber(seams::renumber);
        int[] kept = new int[sweep.forest.parent.length];
        for (int label = 1; label < renumbered.length; label++) {
            if (renumbered[label] == 0) {
                record(cellsOfLabel[label]);
            } else {
                kept[renumbered[label]] = cellsOfLabel[label];
            }
        }
        cellsOfLabel = kept;
    }

    /** Labels that are not roots have size 0, which is counted and never reported. */
    private void record(int size) {
        if (size < smallSizes.length) {
            smallSizes[size]++;
        } else {
            sizes.merge(size, 1, Integer::sum);
        }
    }
}

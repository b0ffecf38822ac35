package io.puzzleq.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The obvious region finder. It walks each region on the unrolled torus, and a region winds if it reaches a cell at two
 * places.
 */
final class FloodFill {
    final int[] labels;
    final SortedMap<Integer, Integer> sizes = new TreeMap<>();
    final List<Region> regions = new ArrayList<>();
    final Set<Axis> winds = EnumSet.noneOf(Axis.class);
    final Set<Axis> spans = EnumSet.noneOf(Axis.class);

    final Map<Integer, Set<Axis>> connectedByLabel = new HashMap<>();
    final Map<Integer, Integer> windingRankByLabel = new HashMap<>();
    private final boolean[] wraps = new boolean[3];
    private final boolean[] isOpen;
    private final int[] sides;
    private final int[][] reachedAt;
    private final List<int[]> steps = new ArrayList<>();

    FloodFill(Volume volume, Set<Axis> wrap, int neighbours, int open) {
        wrap.forEach(axis -> wraps[axis.ordinal()] = true);
        sides = new int[] {volume.layers(), volume.rows(), volume.cols()};
        labels = new int[sides[0] * sides[1] * sides[2]];
        reachedAt = new int[labels.length][];
        isOpen = new boolean[labels.length];
        for (int cell = 0; cell < labels.length; cell++) {
            int[] at = place(cell);
            isOpen[cell] = volume.get(at[0], at[1], at[2]) == (open == 1);
        }
        for (int step = 0; step < 27; step++) {
            int[] by = {step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1};
            int axes = Math.abs(by[0]) + Math.abs(by[1]) + Math.abs(by[2]);
            boolean leavesTheOnlyLayer = by[0] != 0 && sides[0] == 1 && !wraps[0];
            if (!leavesTheOnlyLayer && (axes == 1 || axes == 2 && neighbours >= 18 || axes == 3 && neighbours == 26)) {
                steps.add(by);
            }
        }
        for (int cell = 0; cell < labels.length; cell++) {
            if (labels[cell] == 0 && isOpen[cell]) {
                fill(place(cell));
            }
        }
        regions.sort(Comparator.comparing(Region::size).reversed().thenComparing(Region::label));
    }

    private int[] place(int cell) {
        return new int[] {cell / sides[2] / sides[1], cell / sides[2] % sides[1], cell % sides[2]};
    }

    /** The cell at a place on the unrolled torus, or -1 if it is blocked or behind a wall. */
    private int openCell(int[] at) {
        int cell = 0;
        for (int axis = 0; axis < 3; axis++) {
            boolean outside = at[axis] < 0 || at[axis] >= sides[axis];
            if (outside && !wraps[axis]) {
                return -1;
            }
            cell = cell * sides[axis] + (outside ? Math.floorMod(at[axis], sides[axis]) : at[axis]);
        }
        return isOpen[cell] ? cell : -1;
    }

    private void fill(int[] start) {
        int label = regions.size() + 1;
        boolean[] wound = new boolean[3];
        List<long[]> independentLoops = new ArrayList<>();
        List<int[]> places = new ArrayList<>(List.of(start));
        labels[openCell(start)] = label;
        reachedAt[openCell(start)] = start;
        int[] at = new int[3];
        for (int next = 0; next < places.size(); next++) {
            int[] from = places.get(next);
            for (int[] by : steps) {
                for (int axis = 0; axis < 3; axis++) {
                    at[axis] = from[axis] + by[axis];
                }
                int cell = openCell(at);
                if (cell >= 0 && labels[cell] == 0) {
                    labels[cell] = label;
                    reachedAt[cell] = at.clone();
                    places.add(reachedAt[cell]);
                }
                if (cell >= 0 && !Arrays.equals(reachedAt[cell], at)) {
                    addIfIndependent(
                            independentLoops,
                            IntStream.range(0, 3)
                                    .mapToLong(axis -> (reachedAt[cell][axis] - at[axis]) / sides[axis])
                                    .toArray());
                }
                for (int axis = 0; cell >= 0 && axis < 3; axis++) {
                    wound[axis] |= reachedAt[cell][axis] != at[axis];
                }
            }
        }
        windingRankByLabel.put(label, independentLoops.size());
        measure(label, places, wound);
    }

    /** This is Gaussian elimination without division. */
    private static void addIfIndependent(List<long[]> basis, long[] loop) {
        for (long[] known : basis) {
            int pivot = known[0] != 0 ? 0 : known[1] != 0 ? 1 : 2;
            long factor = loop[pivot];
            Arrays.setAll(loop, axis -> loop[axis] * known[pivot] - known[axis] * factor);
        }
        if ((loop[0] | loop[1] | loop[2]) != 0) {
            basis.add(loop);
        }
    }

    private void measure(int label, List<int[]> places, boolean[] wound) {
        Map<Axis, Region.Extent> extents = new EnumMap<>(Axis.class);
        connectedByLabel.put(label, EnumSet.noneOf(Axis.class));
        for (Axis axis : Axis.values()) {
            IntSummaryStatistics indexes = new IntSummaryStatistics();
            places.forEach(at -> indexes.accept(at[axis.ordinal()]));
            int side = sides[axis.ordinal()];
            int length = indexes.getMax() - indexes.getMin() + 1;
            if (wound[axis.ordinal()]) {
                winds.add(axis);
                connectedByLabel.get(label).add(axis);
            } else {
                double centroid = Math.floorMod(indexes.getSum(), (long) side * places.size()) / (double) places.size();
                extents.put(axis, new Region.Extent(Math.floorMod(indexes.getMin(), side), length, centroid));
            }
            if (!wraps[axis.ordinal()] && length == side) {
                spans.add(axis);
                connectedByLabel.get(label).add(axis);
            }
        }
        regions.add(new Region(label, places.size(), extents));
        sizes.merge(places.size(), 1, Integer::sum);
    }
}

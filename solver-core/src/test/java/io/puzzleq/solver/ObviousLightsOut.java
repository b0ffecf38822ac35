package io.puzzleq.solver;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The obvious Lights Out solver: elimination on one equation a cell, then Gray code over the kernel. */
public final class ObviousLightsOut {
    private final int rows;
    private final int cols;
    private final List<BitSet> kernel = new ArrayList<>();

    /** For each cell, null or an effect that starts there and the presses that have it. */
    private final BitSet[][] byLead;

    /** Does the elimination, which serves all boards of this shape. */
    public ObviousLightsOut(int rows, int cols, Wrap wrap) {
        this.rows = rows;
        this.cols = cols;
        byLead = new BitSet[rows * cols][];
        for (int cell = 0; cell < rows * cols; cell++) {
            BitSet effect = new BitSet();
            toggled(cell, rows, cols, wrap).forEach(effect::set);
            BitSet presses = new BitSet();
            presses.set(cell);
            if (reduce(effect, presses)) {
                kernel.add(presses);
            } else {
                byLead[effect.nextSetBit(0)] = new BitSet[] {effect, presses};
            }
        }
    }

    /** Returns null if the board has no solution. */
    private BitSet anySolution(Grid board) {
        BitSet lights = new BitSet();
        IntStream.range(0, rows * cols)
                .filter(cell -> board.get(cell / cols, cell % cols))
                .forEach(lights::set);
        BitSet presses = new BitSet();
        return reduce(lights, presses) ? presses : null;
    }

    private boolean reduce(BitSet effect, BitSet presses) {
        while (!effect.isEmpty() && byLead[effect.nextSetBit(0)] != null) {
            BitSet[] known = byLead[effect.nextSetBit(0)];
            effect.xor(known[0]);
            presses.xor(known[1]);
        }
        return effect.isEmpty();
    }

    private static Set<Integer> toggled(int cell, int rows, int cols, Wrap wrap) {
        Set<Integer> toggled = new HashSet<>();
        for (int[] step : new int[][] {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
            int row = wrap.vertical() ? Math.floorMod(cell / cols + step[0], rows) : cell / cols + step[0];
            int col = wrap.horizontal() ? Math.floorMod(cell % cols + step[1], cols) : cell % cols + step[1];
            if (row >= 0 && row < rows && col >= 0 && col < cols) {
                toggled.add(row * cols + col);
            }
        }
        return toggled;
    }

    public static Grid toggledBy(Grid presses, Wrap wrap) {
        int cols = presses.cols();
        BitSet lights = new BitSet();
        for (int cell = 0; cell < presses.rows() * cols; cell++) {
            if (presses.get(cell / cols, cell % cols)) {
                toggled(cell, presses.rows(), cols, wrap).forEach(lights::flip);
            }
        }
        return Grid.from(presses.rows(), cols, (row, col) -> lights.get(row * cols + col));
    }

    public int nullity() {
        return kernel.size();
    }

    public boolean isSolvable(Grid board) {
        return anySolution(board) != null;
    }

    /** The shortest solution. A tie goes to the first in lexicographic order. */
    public Grid shortest(Grid board) {
        BitSet current = anySolution(board);
        Grid best = toGrid(current);
        int fewest = best.count();
        for (long step = 1; step < 1L << kernel.size(); step++) {
            current.xor(kernel.get(Long.numberOfTrailingZeros(step)));
            int count = current.cardinality();
            if (count < fewest || count == fewest && toGrid(current).toString().compareTo(best.toString()) < 0) {
                best = toGrid(current);
                fewest = count;
            }
        }
        return best;
    }

    private Grid toGrid(BitSet bits) {
        return Grid.from(rows, cols, (row, col) -> bits.get(row * cols + col));
    }
}

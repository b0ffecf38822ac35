package io.puzzleq.solver;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The obvious Lights Out solver: elimination on one equation a cell, then Gray code over the kernel. */
public final class ObviousLightsOut {
    private final Grid board;
    private final int cells;
    private final List<BitSet> kernel = new ArrayList<>();
    private final BitSet someSolution;

    public ObviousLightsOut(Grid board, Wrap wrap) {
        this.board = board;
        cells = board.rows() * board.cols();
        BitSet[][] byLead = new BitSet[cells][];
        for (int cell = 0; cell < cells; cell++) {
            BitSet effect = new BitSet();
            toggled(cell, board.rows(), board.cols(), wrap).forEach(effect::set);
            BitSet presses = new BitSet();
            presses.set(cell);
            if (reduce(effect, presses, byLead)) {
                kernel.add(presses);
            } else {
                byLead[effect.nextSetBit(0)] = new BitSet[] {effect, presses};
            }
        }
        BitSet lights = new BitSet();
        IntStream.range(0, cells)
                .filter(cell -> board.get(cell / board.cols(), cell % board.cols()))
                .forEach(lights::set);
        BitSet presses = new BitSet();
        someSolution = reduce(lights, presses, byLead) ? presses : null;
    }

    private static boolean reduce(BitSet effect, BitSet presses, BitSet[][] byLead) {
        while (!effect.isEmpty() && byLead[effect.nextSetBit(0)] != null) {
            BitSet[] known = byLead[effect.nextSetBit(0)];
            effect.xor(known[0]);
            presses.xor(known[1]);
        }
        return effect.isEmpty();
    }

    private static IntStream toggled(int cell, int rows, int cols, Wrap wrap) {
        IntStream.Builder toggled = IntStream.builder();
        for (int[] step : new int[][] {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
            int row = wrap.vertical() ? Math.floorMod(cell / cols + step[0], rows) : cell / cols + step[0];
            int col = wrap.horizontal() ? Math.floorMod(cell % cols + step[1], cols) : cell % cols + step[1];
            if (row >= 0 && row < rows && col >= 0 && col < cols) {
                toggled.add(row * cols + col);
            }
        }
        return toggled.build().distinct();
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

    public boolean isSolvable() {
        return someSolution != null;
    }

    /** The shortest solution. A tie goes to the first in lexicographic order. */
    public Grid shortest() {
        BitSet current = (BitSet) someSolution.clone();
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
        return Grid.from(board.rows(), board.cols(), (row, col) -> bits.get(row * board.cols() + col));
    }
}

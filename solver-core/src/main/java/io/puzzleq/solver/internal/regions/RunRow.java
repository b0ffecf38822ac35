package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;

/** One row as runs: stretches of open cells, numbered from 1. */
final class RunRow {
    /** The open cells, with clean padding. */
    final long[] cells;

    final long[] starts;

    /** For each word, the runs that start in earlier words. */
    final int[] runsBefore;

    /** By run. */
    final int[] labels;

    int runs;

    RunRow(BitMatrix grid) {
        cells = new long[grid.stride()];
        starts = new long[grid.stride()];
        runsBefore = new int[grid.stride()];
        labels = new int[maxRuns(grid) + 1];
    }

    static int maxRuns(BitMatrix grid) {
        return (grid.cols() + 1) / 2;
    }

    /** @param open the value of open cells */
    void load(BitMatrix grid, int row, int open) {
        read(grid, row, open, cells);
        findRuns();
    }

    static void read(BitMatrix grid, int row, int open, long[] cells) {
        long[] words = grid.words();
        for (int i = 0, start = row * cells.length; i < cells.length; i++) {
            cells[i] = words[start + i] ^ (open - 1);
        }
        cells[cells.length - 1] &= BitMatrix.lastWordMask(grid.cols());
    }

    void findRuns() {
        int count = 0;
        long previous = 0;
        for (int i = 0; i < cells.length; i++) {
            long word = cells[i];
            long first = word & ~(word << 1 | previous >>> 63);
            starts[i] = first;
            runsBefore[i] = count;
            count += Long.bitCount(first);
            previous = word;
        }
        runs = count;
    }

    /** The number of the run at, or last before, the lowest of these bits of a word. */
    int runAt(int word, long bits) {
        return runsBefore[word] + Long.bitCount(starts[word] & (bits ^ (bits - 1)));
    }

    /** A word's cells with every run stretched one cell to the right, so that runs meeting at a corner overlap. */
    long stretched(int word) {
        return cells[word] | cells[word] << 1 | (word == 0 ? 0 : cells[word - 1] >>> 63);
    }

    boolean isOpen(int col) {
        return (cells[col >>> 6] >>> col & 1) != 0;
    }
}

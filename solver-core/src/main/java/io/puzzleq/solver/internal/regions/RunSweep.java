package io.puzzleq.solver.internal.regions;

import io.puzzleq.solver.internal.BitMatrix;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Labels the runs of open cells row by row, and joins the labels of runs that touch. */
final class RunSweep {
    /* Two runs of adjacent rows touch at one "contact" bit: the later of their starts. A run's number is a popcount of
     * the starts up to it.
     *
     * Most runs touch at most one run above, and just inherit its label, with no branch and no find. An addition
     * picks out each run's first contact: the carry travels from the run's start to it. Only later contacts reach the
     * forest, and a second addition drops those that merely close a loop round a gap roofed by the row above.
     *
     * Mispredicted branches cost more than all else, so one pass with none lists the words that have contacts, and
     * two more visit only those. RegionBenchmark measures all this. */

    /** Hears of two runs that touch across an edge; from {@code a} to {@code b} is this many turns right and down. */
    interface Seam {
        void join(int a, int b, int right, int down);
    }

    /** Maps a label in use to its new number. */
    interface Renumbering {
        int apply(int label);
    }

    final Forest forest;

    RunRow current;

    /** Labels below this one are taken. A row takes one for each run, whether or not the run inherits another. */
    int nextLabel = 1;

    /** The regions so far, with the seams left open. */
    int regions;

    private final BitMatrix grid;
    private final Rules rules;
    private final int open;
    private final boolean corners;
    private RunRow above;
    private RunRow twoAbove;
    private int[] firstRowLabels = {0};
    private long @Nullable [] firstRowCells;

    // By word, the current row's first and later contacts, and lists of the words that have any.
    private final long[] firstContacts;
    private final long[] laterContacts;
    private final int[] wordsWithFirst;
    private final int[] wordsWithLater;

    RunSweep(BitMatrix grid, Rules rules, int capacity) {
        this.grid = grid;
        this.rules = rules;
        open = rules.open();
        corners = rules.corners();
        forest = new Forest(capacity);
        current = new RunRow(grid);
        above = new RunRow(grid);
        twoAbove = new RunRow(grid);
        firstContacts = new long[grid.stride()];
        laterContacts = new long[grid.stride()];
        wordsWithFirst = new int[grid.stride()];
        wordsWithLater = new int[grid.stride()];
    }

    /** A capacity for sweeps that {@link #renumber} as they go. */
    static int workingCapacity(BitMatrix grid) {
        return Math.min(
                grid.rows() * RunRow.maxRuns(grid) + 1, Math.max(Forest.USUAL_CAPACITY, 16 * RunRow.maxRuns(grid)));
    }

    boolean isFull() {
        return nextLabel + RunRow.maxRuns(grid) > forest.parent.length;
    }

    void advance(int row, Seam seam) {
        RunRow.read(grid, row, open, nextCells());
        advance(seam);
    }

    /** Where the next row's open cells go, for a caller that doesn't take them from the grid. */
    long[] nextCells() {
        return twoAbove.cells;
    }

    void advance(Seam seam) {
        rotate();
        System.arraycopy(forest.parent, nextLabel, current.labels, 1, current.runs); // unused labels are roots
        nextLabel += current.runs;
        regions += current.runs - joinToRowAbove();
        joinAcrossEdges(seam);
    }

    /** Leaves the label 0 on runs that inherit none. The caller labels those, and then calls {@link #joinAcrossEdges}. */
    void advanceWithoutNewLabels(int row) {
        RunRow.read(grid, row, open, nextCells());
        rotate();
        Arrays.fill(current.labels, 0, current.runs + 1, 0);
        joinToRowAbove();
    }

    void joinAcrossEdges(Seam seam) {
        if (rules.wrapsHorizontally()) {
            if (current.isOpen(0) & current.isOpen(grid.cols() - 1)) {
                seam.join(current.labels[current.runs], current.labels[1], 1, 0);
            }
            joinCorners(seam, 0);
        }
        if (firstRowCells == null && rules.wrapsVertically()) {
            firstRowCells = current.cells.clone();
            firstRowLabels = Arrays.copyOf(current.labels, current.runs + 1);
        }
    }

    /** After the last row, joins it to the first. */
    void finish(Seam seam) {
        if (firstRowCells == null) {
            return;
        }
        System.arraycopy(firstRowCells, 0, nextCells(), 0, firstRowCells.length);
        rotate();
        System.arraycopy(firstRowLabels, 0, current.labels, 0, firstRowLabels.length);
        for (int word = 0; word < grid.stride(); word++) {
            for (long rest = contacts(current, above, word); rest != 0; rest &= rest - 1) {
                seam.join(above.labels[above.runAt(word, rest)], current.labels[current.runAt(word, rest)], 0, 1);
            }
        }
        if (rules.wrapsHorizontally()) {
            joinCorners(seam, 1);
        }
    }

    /**
     * Empties the forest but for the trees that can still grow, which become its lowest labels.
     *
     * @param others renumbers any labels that the caller holds
     * @return the new label of each old root, or 0 where its region is complete
     */
    int[] renumber(Consumer<Renumbering> others) {
        int[] renumbered = new int[nextLabel];
        nextLabel = 1;
        Renumbering renumbering = label -> {
            int root = forest.find(label);
            int isNew = (renumbered[root] - 1) >>> 31;
            renumbered[root] += nextLabel * isNew;
            nextLabel += isNew;
            return renumbered[root];
        };
        for (int run = 1; run <= current.runs; run++) {
            current.labels[run] = renumbering.apply(current.labels[run]);
        }
        for (int run = 1; run < firstRowLabels.length; run++) {
            firstRowLabels[run] = renumbering.apply(firstRowLabels[run]);
        }
        others.accept(renumbering);
        if (2 * (nextLabel + RunRow.maxRuns(grid)) > forest.parent.length) {
            forest.parent = new int[4 * (nextLabel + RunRow.maxRuns(grid))];
        }
        forest.clear();
        return renumbered;
    }

    private void rotate() {
        RunRow spare = twoAbove;
        twoAbove = above;
        above = current;
        current = spare;
        current.findRuns();
    }

    private long contacts(RunRow lower, RunRow upper, int word) {
        long overlap = corners ? lower.stretched(word) & upper.stretched(word) : lower.cells[word] & upper.cells[word];
        return overlap & (lower.starts[word] | upper.starts[word]);
    }

    /** Returns by how many the regions fell. */
    private int joinToRowAbove() {
        RunRow lower = current;
        RunRow upper = above;
        int inheriting = 0;
        int withFirst = 0;
        int withLater = 0;
        long carry = 0;
        for (int word = 0; word < firstContacts.length; word++) {
            long contacts = contacts(lower, upper, word);
            long approach = lower.cells[word] & ~contacts;
            long landed = approach + lower.starts[word] + carry;
            carry = (approach & ~landed) >>> 63;
            long first = contacts & landed;
            long later = contacts ^ first;
            inheriting += Long.bitCount(first);
            firstContacts[word] = first;
            laterContacts[word] = later;
            wordsWithFirst[withFirst] = word;
            wordsWithLater[withLater] = word;
            withFirst += (int) ((first | -first) >>> 63);
            withLater += (int) ((later | -later) >>> 63);
        }
        inherit(withFirst);
        return withLater == 0 ? inheriting : inheriting + merge(withLater);
    }

    private void inherit(int words) {
        int[] labels = current.labels;
        int[] labelsAbove = above.labels;
        for (int i = 0; i < words; i++) {
            int word = wordsWithFirst[i];
            long starts = current.starts[word];
            long startsAbove = above.starts[word];
            int before = current.runsBefore[word];
            int beforeAbove = above.runsBefore[word];
            long rest = firstContacts[word];
            if (starts == startsAbove && starts == rest && Long.bitCount(starts) > 2) {
                i = inheritStripes(i, words);
                continue;
            }
            do {
                long upTo = rest ^ (rest - 1);
                labels[before + Long.bitCount(starts & upTo)] =
                        labelsAbove[beforeAbove + Long.bitCount(startsAbove & upTo)];
                rest &= rest - 1;
            } while (rest != 0);
        }
    }

    /** Copies the labels of upright stripes, over as many words as they go on. Returns the last one's place in the list. */
    private int inheritStripes(int first, int words) {
        int start = wordsWithFirst[first];
        int last = first;
        int word = start;
        while (last + 1 < words
                && wordsWithFirst[last + 1] == word + 1
                && current.starts[word + 1] == above.starts[word + 1]
                && current.starts[word + 1] == firstContacts[word + 1]) {
            last++;
            word++;
        }
        int runs = current.runsBefore[word] + Long.bitCount(current.starts[word]) - current.runsBefore[start];
        System.arraycopy(
                above.labels, above.runsBefore[start] + 1, current.labels, current.runsBefore[start] + 1, runs);
        return last;
    }

    private int merge(int words) {
        int joined = 0;
        for (int i = 0; i < words; i++) {
            int word = wordsWithLater[i];
            long bridged = twoAbove.cells[word] & current.cells[word];
            long gaps = bridged & ~above.cells[word];
            long banks = above.cells[word] & (corners ? -1 : bridged);
            long rest = laterContacts[word] & ~((gaps + (banks << 1 & gaps)) & banks);
            for (; rest != 0; rest &= rest - 1) {
                joined +=
                        forest.union(current.labels[current.runAt(word, rest)], above.labels[above.runAt(word, rest)]);
            }
        }
        return joined;
    }

    private void joinCorners(Seam seam, int down) {
        int last = grid.cols() - 1;
        if (corners && above.isOpen(last) && current.isOpen(0)) {
            seam.join(above.labels[above.runs], current.labels[1], 1, down);
        }
        if (corners && above.isOpen(0) && current.isOpen(last)) {
            seam.join(above.labels[1], current.labels[current.runs], -1, down);
        }
    }
}

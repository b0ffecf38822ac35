package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Some layers of a space as runs: stretches of open cells in a row, numbered from 1 in reading order. One thread uses a
 * slab, for one stretch of layers after another.
 *
 * <p>The ghost: after its own layers a slab holds the next one, if there is one, which across a seam is the first of
 * all. So two slabs share a layer, run for run, and that is all that joins them.
 */
final class Slab {
    final Lattice lattice;
    final UnionFind unionFind = new UnionFind();

    final long[] cells;
    final long[] starts;

    /** The cells with each run stretched one to the right, so that runs that meet at a corner overlap. */
    final long[] stretched;

    /** For each word, and for the end, the runs that start before it. */
    final int[] runsBefore;

    int firstLayer;

    /** Without the ghost. */
    int ownLayers;

    int layers;

    private final ContactList contactList;
    private boolean last;

    /** @param maxLayers with the ghost */
    Slab(Lattice lattice, int maxLayers) {
        this.lattice = lattice;
        cells = new long[maxLayers * lattice.layerWords()];
        starts = new long[cells.length];
        stretched = lattice.maxStepAxes > 1 ? new long[cells.length] : cells;
        runsBefore = new int[cells.length + 1];
        contactList = new ContactList(lattice, cells.length);
    }

    /** Says which layers are next, and leaves it to the caller to fill {@link #cells}. */
    void moveTo(int first, int thickness) {
        firstLayer = first;
        ownLayers = Math.min(thickness, lattice.layers - first);
        last = first + ownLayers >= lattice.layers;
        layers = ownLayers + (!last || lattice.wraps(Lattice.Z) ? 1 : 0);
    }

    void read() {
        lattice.read(firstLayer, layers, cells);
    }

    /** Leaves out each own layer that equals the one before it, which changes no region, and tells which those were. */
    BitSet dropRepeatedLayers() {
        BitSet repeats = new BitSet();
        int words = lattice.layerWords();
        int kept = words;
        for (int layer = 1, at = words; layer < layers; layer++, at += words) {
            if (layer < ownLayers && Arrays.equals(cells, at, at + words, cells, kept - words, kept)) {
                repeats.set(layer);
            } else {
                if (kept < at) {
                    System.arraycopy(cells, at, cells, kept, words);
                }
                kept += words;
            }
        }
        ownLayers -= repeats.cardinality();
        layers = kept / words;
        return repeats;
    }

    /** Finds the runs, and joins those that touch, with the seams left open. Returns the number of trees. */
    int join() {
        int runs = findRuns();
        unionFind.clear();
        unionFind.add(runs);
        return runs - new RunJoiner(contactList).join(this);
    }

    /** The same for a count, with runs that are not in reading order. */
    int joinInPairs() {
        return new PairedRunJoiner(this, contactList).join();
    }

    private int findRuns() {
        int runs = 0;
        int words = layers * lattice.layerWords();
        int stride = lattice.stride;
        long previous = 0;
        for (int word = 0, wordsLeftInRow = stride; word < words; word++) {
            long here = cells[word];
            long shifted = here << 1 | previous >>> 63;
            starts[word] = here & ~shifted;
            if (stretched != cells) {
                stretched[word] = here | shifted;
            }
            runsBefore[word] = runs;
            runs += Long.bitCount(here & ~shifted);
            previous = here;
            if (--wordsLeftInRow == 0) {
                wordsLeftInRow = stride;
                previous = 0;
            }
        }
        runsBefore[words] = runs;
        return runs;
    }

    boolean isLast() {
        return last;
    }

    boolean isWhole() {
        return firstLayer == 0 && isLast();
    }

    int runsBeforeLayer(int layer) {
        return runsBefore[layer * lattice.layerWords()];
    }

    /** The runs that this slab shares with the one before it. They are its first. */
    int sharedAtStart() {
        return !isWhole() && (firstLayer > 0 || lattice.wraps(Lattice.Z)) ? runsBeforeLayer(1) : 0;
    }

    /** The runs that this slab shares with the one after it. They are its last. */
    int sharedAtEnd() {
        return isWhole() ? 0 : runsBeforeLayer(layers) - runsBeforeLayer(ownLayers);
    }

    /** The run at, or last before, the lowest of these bits of a word. */
    int runAt(int word, long bits) {
        return runsBefore[word] + Long.bitCount(starts[word] & (bits ^ (bits - 1)));
    }

    /** The run in a row's first cell, or 0. Rows count on through the layers. */
    int runAtLeft(int row) {
        int word = row * lattice.stride;
        return runsBefore[word] + 1 & -(int) (cells[word] & 1);
    }

    /** The run in a row's last cell, or 0. */
    int runAtRight(int row) {
        int word = (row + 1) * lattice.stride - 1;
        return runAt(word, Long.MIN_VALUE) & -(int) (cells[word] >>> lattice.cols - 1 & 1);
    }
}

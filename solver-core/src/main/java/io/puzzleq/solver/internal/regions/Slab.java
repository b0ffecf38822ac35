package io.puzzleq.solver.internal.regions;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Some consecutive layers of a lattice, held as runs. A <i>run</i> is a stretch of open cells in a row, and runs are
 * numbered from 1 in reading order. One thread uses a slab, and reuses it for one range of layers after another.
 *
 * <p>After its own layers a slab holds a <i>ghost layer</i>, which is a copy of the next layer, if there is one. Across the
 * seam that is the lattice's first layer. So neighbouring slabs share one layer with the same runs, and only that joins
 * them.
 */
final class Slab {
    final Lattice lattice;
    final UnionFind unionFind = new UnionFind();

    final long[] cells;
    /** The first cell of each run. */
    final long[] starts;

    /**
     * The cells with each run stretched by one to the right, so that runs that meet at a corner overlap. Where corners don't
     * connect, this is the same array as {@link #cells}.
     */
    final long[] stretched;

    /** For each word, and for the end, the runs that start before it. */
    final int[] runsBefore;

    int firstLayer;

    /** The number of layers without the ghost layer, which {@link #layers} includes. */
    int ownLayers;

    int layers;

    private final ContactList contactList;
    private boolean last;

    /** @param maxLayers includes the ghost layer */
    Slab(Lattice lattice, int maxLayers) {
        this.lattice = lattice;
        cells = new long[maxLayers * lattice.layerWords()];
        starts = new long[cells.length];
        stretched = lattice.maxStepAxes > 1 ? new long[cells.length] : cells;
        runsBefore = new int[cells.length + 1];
        contactList = new ContactList(lattice, cells.length);
    }

    /** Selects the slab's layers. The caller must then fill {@link #cells}. */
    void moveTo(int first, int thickness) {
        firstLayer = first;
        ownLayers = Math.min(thickness, lattice.layers - first);
        last = first + ownLayers >= lattice.layers;
        layers = ownLayers + (!last || lattice.wraps(Lattice.Z) ? 1 : 0);
    }

    void read() {
        lattice.read(firstLayer, layers, cells);
    }

    /**
     * Removes each of its own layers that equals the one before it, which changes no region. Returns the layers that it
     * removed.
     */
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

    /** Finds the runs and joins those that touch, except across seams. Returns the number of trees in the union-find. */
    int join() {
        int runs = findRuns();
        unionFind.clear();
        unionFind.add(runs);
        return runs - new RunJoiner(this, contactList).join();
    }

    /** Does what {@link #join} does, for a count only, since its runs are not in reading order. */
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

    /** The number of runs shared with the slab before. They are this slab's first runs. */
    int sharedAtStart() {
        return !isWhole() && (firstLayer > 0 || lattice.wraps(Lattice.Z)) ? runsBeforeLayer(1) : 0;
    }

    /** The number of runs shared with the slab after. They are this slab's last runs. */
    int sharedAtEnd() {
        return isWhole() ? 0 : runsBeforeLayer(layers) - runsBeforeLayer(ownLayers);
    }

    /** The last run that starts at or before the lowest of these bits of a word. */
    int runAt(int word, long bits) {
        return runsBefore[word] + Long.bitCount(starts[word] & (bits ^ (bits - 1)));
    }

    /**
     * Selects a word's contacts with the word {@code wordsBack} before it: the first touching cell at or after each run start in either.
     *
     * @param previousTouch the touching cells of the previous word. Unless they reach its end, the first here is a contact too
     */
    long contacts(int word, int wordsBack, long touch, long previousTouch) {
        return ContactList.firstBitAtOrAfter(starts[word] | starts[word - wordsBack] | ~previousTouch >>> 63, touch);
    }

    /** The run in a row's first cell, or 0. Rows are numbered through all layers of the slab. */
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

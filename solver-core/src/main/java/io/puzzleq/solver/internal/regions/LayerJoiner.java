package io.puzzleq.solver.internal.regions;

import static io.puzzleq.solver.internal.regions.ContactList.CHUNK_WORDS;
import static io.puzzleq.solver.internal.regions.ContactList.oneIfNonZero;

/** Joins the runs of one layer of a volume to those that they touch in the layer before. The runs may be paired or not. */
final class LayerJoiner {
    private final Slab slab;
    private final ContactList contactList;
    private final int stride;
    private final int layerWords;

    LayerJoiner(Slab slab, ContactList contactList) {
        this.slab = slab;
        this.contactList = contactList;
        stride = slab.lattice.stride;
        layerWords = slab.lattice.layerWords();
    }

    /** Joins the layer that starts at this word, and returns how many unions merged two trees. */
    int join(int firstWord) {
        if (firstWord == 0) {
            return 0;
        }
        int end = firstWord + layerWords;
        int joined = joinStraight(firstWord, end);
        if (slab.lattice.maxStepAxes > 1) {
            joined += joinDiagonally(firstWord + stride, end, -stride);
            joined += joinDiagonally(firstWord, end - stride, stride);
        }
        return joined;
    }

    /**
     * Joins a layer's words to those straight behind them in the layer before. A contact is skipped if the previous rows of
     * both layers are open there too, because those four rows are connected already.
     */
    private int joinStraight(int from, int to) {
        long[] stretched = slab.stretched;
        int joined = 0;
        long previousTouch = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + CHUNK_WORDS); word < end; word++) {
                long square =
                        word < from + stride ? 0 : stretched[word - stride] & stretched[word - stride - layerWords];
                long touch = stretched[word] & stretched[word - layerWords];
                long contacts = slab.contacts(word, layerWords, touch, previousTouch) & ~square;
                previousTouch = touch;
                contactList.words[count] = word;
                contactList.pending[count] = contacts;
                count += oneIfNonZero(contacts);
            }
            contactList.size = count;
            joined += slab.lattice.maxStepAxes == 1
                    ? contactList.unionAll(slab, layerWords)
                    : contactList.unionAllFiltered(slab, layerWords);
        }
        return joined;
    }

    /**
     * Joins words to those of the layer before that lie one row up or down, at {@code rowOffset} words. A contact is skipped
     * if one of the two rows between them is open there, because that connects them already.
     */
    private int joinDiagonally(int from, int to, int rowOffset) {
        long[] stretched = slab.stretched;
        long[] diagonal = slab.lattice.maxStepAxes == 3 ? stretched : slab.cells;
        int wordsBack = layerWords - rowOffset;
        int joined = 0;
        long previousTouch = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + CHUNK_WORDS); word < end; word++) {
                long touch = diagonal[word] & diagonal[word - wordsBack];
                long between = stretched[word + rowOffset] | stretched[word - layerWords];
                long contacts = slab.contacts(word, wordsBack, touch, previousTouch) & ~between;
                previousTouch = touch;
                contactList.words[count] = word;
                contactList.pending[count] = contacts;
                count += oneIfNonZero(contacts);
            }
            contactList.size = count;
            joined += contactList.unionAllFiltered(slab, wordsBack);
        }
        return joined;
    }
}

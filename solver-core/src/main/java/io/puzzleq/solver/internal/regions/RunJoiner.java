package io.puzzleq.solver.internal.regions;

import static io.puzzleq.solver.internal.regions.ContactList.CHUNK_WORDS;
import static io.puzzleq.solver.internal.regions.ContactList.oneIfNonZero;

/** Joins the touching runs of a slab, where each run lies in one row. Labels and sizes need such runs. */
final class RunJoiner {
    /* The contact of two runs in neighbouring rows is the later of their two starts.
     *
     * PairedRunJoiner could do this work with layers that are not paired, but its loops do more for each word. That made the
     * detail of a 16x16 grid (DetailBenchmark) about 10 % slower. So the two share only the joining of layers, in
     * LayerJoiner. */

    private final Slab slab;
    private final ContactList contactList;

    RunJoiner(Slab slab, ContactList contactList) {
        this.slab = slab;
        this.contactList = contactList;
    }

    /** Returns how many unions merged two trees. */
    int join() {
        int stride = slab.lattice.stride;
        int layerWords = slab.lattice.layerWords();
        if (slab.lattice.rows == 1) {
            return joinNewRuns(stride, slab.layers * stride, stride);
        }
        LayerJoiner layerJoiner = new LayerJoiner(slab, contactList);
        int joined = 0;
        for (int start = 0, end = layerWords; end <= slab.layers * layerWords; start = end, end += layerWords) {
            joined += joinNewRuns(start + stride, end, stride);
            joined += layerJoiner.join(start);
        }
        return joined;
    }

    /** Joins words whose runs have not been joined to any yet to the words that lie {@code wordsBack} words before them. */
    private int joinNewRuns(int from, int to, int wordsBack) {
        int joined = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            listContacts(start, Math.min(to, start + CHUNK_WORDS), wordsBack);
            joined += contactList.inheritParents(slab, wordsBack);
            dropRedundantContacts(from + wordsBack, wordsBack);
            joined += contactList.unionAll(slab, wordsBack);
        }
        return joined;
    }

    private void listContacts(int from, int to, int wordsBack) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int count = 0;
        for (int word = from; word < to; word++) {
            long contacts = stretched[word] & stretched[word - wordsBack] & (starts[word] | starts[word - wordsBack]);
            contactList.words[count] = word;
            contactList.pending[count] = contacts;
            count += oneIfNonZero(contacts);
        }
        contactList.size = count;
    }

    /**
     * Drops each contact that only closes a loop round a gap in the row before. If the row before that one is open all along
     * the gap, it connects the runs on both sides already.
     */
    private void dropRedundantContacts(int from, int wordsBack) {
        long[] cells = slab.cells;
        int kept = 0;
        for (int i = 0; i < contactList.size; i++) {
            int word = contactList.words[i];
            long bridged = word < from ? 0 : cells[word - 2 * wordsBack] & cells[word];
            long gaps = bridged & ~cells[word - wordsBack];
            long gapEdges = bridged & cells[word - wordsBack];
            long contacts = contactList.pending[i] & ~((gaps + (gapEdges << 1 & gaps)) & gapEdges);
            contactList.words[kept] = word;
            contactList.pending[kept] = contacts;
            kept += oneIfNonZero(contacts);
        }
        contactList.size = kept;
    }
}

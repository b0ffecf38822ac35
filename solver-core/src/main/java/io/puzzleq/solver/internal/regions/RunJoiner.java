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

    private final ContactList contactList;
    private final int[] words;
    private final long[] pending;

    RunJoiner(ContactList contactList) {
        this.contactList = contactList;
        words = contactList.words;
        pending = contactList.pending;
    }

    /** Returns how many unions merged two trees. */
    int join(Slab slab) {
        int stride = slab.lattice.stride;
        int layerWords = slab.lattice.layerWords();
        if (slab.lattice.rows == 1) {
            return joinNewRuns(slab, stride, slab.layers * stride, stride);
        }
        int joined = 0;
        for (int start = 0, end = layerWords; end <= slab.layers * layerWords; start = end, end += layerWords) {
            joined += joinNewRuns(slab, start + stride, end, stride);
            if (start > 0) {
                joined += joinLayers(slab, start, end, layerWords);
            }
            if (start > 0 && slab.lattice.maxStepAxes > 1) {
                joined += joinDiagonally(slab, start + stride, end, -stride);
                joined += joinDiagonally(slab, start, end - stride, stride);
            }
        }
        return joined;
    }

    /** Joins words whose runs have not been joined to any yet to the words that lie {@code back} before them. */
    private int joinNewRuns(Slab slab, int from, int to, int back) {
        int joined = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            contactList(slab, start, Math.min(to, start + CHUNK_WORDS), back);
            joined += contactList.inheritParents(slab, back);
            dropRedundantContacts(slab, from + back, back);
            joined += contactList.unionAll(slab, back);
        }
        return joined;
    }

    /** Leaves out the contacts that close a square with the rows before them. */
    private int joinLayers(Slab slab, int from, int to, int back) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int stride = slab.lattice.stride;
        int joined = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + CHUNK_WORDS); word < end; word++) {
                long square = word < from + stride ? 0 : stretched[word - stride] & stretched[word - stride - back];
                long contacts =
                        stretched[word] & stretched[word - back] & (starts[word] | starts[word - back]) & ~square;
                words[count] = word;
                pending[count] = contacts;
                count += oneIfNonZero(contacts);
            }
            contactList.size = count;
            joined += slab.lattice.maxStepAxes == 1
                    ? contactList.unionAll(slab, back)
                    : contactList.unionAllFiltered(slab, back);
        }
        return joined;
    }

    private void contactList(Slab slab, int from, int to, int back) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int count = 0;
        for (int word = from; word < to; word++) {
            long contacts = stretched[word] & stretched[word - back] & (starts[word] | starts[word - back]);
            words[count] = word;
            pending[count] = contacts;
            count += oneIfNonZero(contacts);
        }
        contactList.size = count;
    }

    /** Joins words to those of the layer before that lie one row {@code rowOffset}. */
    private int joinDiagonally(Slab slab, int from, int to, int rowOffset) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        long[] touching = slab.lattice.maxStepAxes == 3 ? stretched : slab.cells;
        int layerWords = slab.lattice.layerWords();
        int back = layerWords - rowOffset;
        int joined = 0;
        for (int start = from; start < to; start += CHUNK_WORDS) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + CHUNK_WORDS); word < end; word++) {
                long between = stretched[word + rowOffset] | stretched[word - layerWords];
                long contacts =
                        touching[word] & touching[word - back] & (starts[word] | starts[word - back]) & ~between;
                words[count] = word;
                pending[count] = contacts;
                count += oneIfNonZero(contacts);
            }
            contactList.size = count;
            joined += contactList.unionAllFiltered(slab, back);
        }
        return joined;
    }

    /**
     * Drops each contact that only closes a loop round a gap in the row before. If the row before that one is open all along
     * the gap, it connects the runs on both sides already.
     */
    private void dropRedundantContacts(Slab slab, int from, int back) {
        long[] cells = slab.cells;
        int kept = 0;
        for (int i = 0; i < contactList.size; i++) {
            int word = words[i];
            long bridged = word < from ? 0 : cells[word - 2 * back] & cells[word];
            long gaps = bridged & ~cells[word - back];
            long gapEdges = bridged & cells[word - back];
            long contacts = pending[i] & ~((gaps + (gapEdges << 1 & gaps)) & gapEdges);
            words[kept] = word;
            pending[kept] = contacts;
            kept += oneIfNonZero(contacts);
        }
        contactList.size = kept;
    }
}

package io.puzzleq.solver.internal.regions;

import static io.puzzleq.solver.internal.regions.ContactList.ROUND;
import static io.puzzleq.solver.internal.regions.ContactList.any;

/** Joins the runs of a slab that touch, where each lies in one row. */
final class Contacts {
    /* Two runs of neighbouring rows touch at one "contact" bit: the later of their starts. Rows that meet along an edge
     * are joined only where neither row between them does it. */

    private final ContactList list;
    private final int[] words;
    private final long[] open;

    Contacts(ContactList list) {
        this.list = list;
        words = list.words;
        open = list.open;
    }

    /** Returns by how many the trees fell. */
    int join(Slab slab) {
        int stride = slab.space.stride;
        int layer = slab.space.layerWords();
        if (slab.space.rows == 1) {
            return joinNewRuns(slab, stride, slab.layers * stride, stride);
        }
        int joined = 0;
        for (int start = 0, end = layer; end <= slab.layers * layer; start = end, end += layer) {
            joined += joinNewRuns(slab, start + stride, end, stride);
            if (start > 0) {
                joined += joinLayers(slab, start, end, layer);
            }
            if (start > 0 && slab.space.reach > 1) {
                joined += joinDiagonally(slab, start + stride, end, -stride);
                joined += joinDiagonally(slab, start, end - stride, stride);
            }
        }
        return joined;
    }

    /** Joins words whose runs are still alone to the words that lie {@code back} before them. */
    private int joinNewRuns(Slab slab, int from, int to, int back) {
        int joined = 0;
        for (int start = from; start < to; start += ROUND) {
            list(slab, start, Math.min(to, start + ROUND), back);
            joined += list.inherit(slab, back);
            dropLoops(slab, from + back, back);
            joined += list.unite(slab, back);
        }
        return joined;
    }

    /** Leaves out the contacts that close a square with the rows before them. */
    private int joinLayers(Slab slab, int from, int to, int back) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int stride = slab.space.stride;
        int joined = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                long square = word < from + stride ? 0 : stretched[word - stride] & stretched[word - stride - back];
                long contacts =
                        stretched[word] & stretched[word - back] & (starts[word] | starts[word - back]) & ~square;
                words[count] = word;
                open[count] = contacts;
                count += any(contacts);
            }
            list.listed = count;
            joined += slab.space.reach == 1 ? list.unite(slab, back) : list.uniteMostlyJoined(slab, back);
        }
        return joined;
    }

    private void list(Slab slab, int from, int to, int back) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        int count = 0;
        for (int word = from; word < to; word++) {
            long contacts = stretched[word] & stretched[word - back] & (starts[word] | starts[word - back]);
            words[count] = word;
            open[count] = contacts;
            count += any(contacts);
        }
        list.listed = count;
    }

    /** Joins words to those of the layer before that lie one row {@code aside}. */
    private int joinDiagonally(Slab slab, int from, int to, int aside) {
        long[] starts = slab.starts;
        long[] stretched = slab.stretched;
        long[] touching = slab.space.reach == 3 ? stretched : slab.cells;
        int layer = slab.space.layerWords();
        int back = layer - aside;
        int joined = 0;
        for (int start = from; start < to; start += ROUND) {
            int count = 0;
            for (int word = start, end = Math.min(to, start + ROUND); word < end; word++) {
                long between = stretched[word + aside] | stretched[word - layer];
                long contacts =
                        touching[word] & touching[word - back] & (starts[word] | starts[word - back]) & ~between;
                words[count] = word;
                open[count] = contacts;
                count += any(contacts);
            }
            list.listed = count;
            joined += list.uniteMostlyJoined(slab, back);
        }
        return joined;
    }

    /** Drops contacts that only close a loop round a gap, which the row before the last one roofs. */
    private void dropLoops(Slab slab, int from, int back) {
        long[] cells = slab.cells;
        int left = 0;
        for (int i = 0; i < list.listed; i++) {
            int word = words[i];
            long bridged = word < from ? 0 : cells[word - 2 * back] & cells[word];
            long gaps = bridged & ~cells[word - back];
            long banks = bridged & cells[word - back];
            long contacts = open[i] & ~((gaps + (banks << 1 & gaps)) & banks);
            words[left] = word;
            open[left] = contacts;
            left += any(contacts);
        }
        list.listed = left;
    }
}
